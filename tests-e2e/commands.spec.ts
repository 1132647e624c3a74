/** The build and the commands around it. None of these needs a browser. */
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { DIST, ROOT } from "../scripts/prerequisites.mjs";

const node = (args: string[], env = process.env) =>
  spawnSync(process.execPath, args, { cwd: ROOT, env, encoding: "utf8" });

test("the site has a licence for every wheel that it bundles", () => {
  const pins = readFileSync(join(ROOT, "scripts", "runtime", "wheels.txt"), "utf8");
  const bundled = pins.match(/^(?!micropip)[\w-]+==\S+/gm) ?? [];
  const withFiles = readdirSync(join(DIST, "licenses", "wheels"));
  const others = bundled.filter((pin) => !withFiles.includes(pin.replace("==", "-")));
  expect(others).toEqual([expect.stringContaining("antlr4")]);
  expect(readFileSync(join(DIST, "licenses", "index.txt"), "utf8")).toContain("The ANTLR Project");
});

test("a missing Python is named", () => {
  const clone = test.info().outputPath("scripts", "prerequisites.mjs");
  cpSync(join(ROOT, "scripts", "prerequisites.mjs"), clone);
  const script = `(await import(${JSON.stringify(clone)})).ensurePython()`;
  const { status, stderr } = node(["--input-type=module", "--eval", script], { PATH: "" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("needs Python 3.11")]);
});

test("the server says when its port is taken, or is no port", ({ baseURL }) => {
  const { port } = new URL(baseURL as string);
  expect(node(["scripts/serve.mjs", "--port", port]).stderr).toContain(`port ${port} is in use`);
  expect(node(["scripts/serve.mjs", "--port", "http"]).stderr).toContain("must be a number");
});
