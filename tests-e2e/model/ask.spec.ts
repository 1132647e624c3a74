/** Asks the real test model, which scripts/test-model.sh puts under .cache/. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { ROOT } from "../../scripts/prerequisites.mjs";
import { expect, native, openStudio, test } from "../fixtures.ts";
import { ask, chooseModel, rounds } from "../studio/mock-model.ts";
import { button, saved } from "../studio/shell.ts";

const SERVER = join(ROOT, ".cache/llama/bin/llama-server");
const WEIGHTS = join(ROOT, ".cache/model/SmolLM2-135M-Instruct.gguf");
const MINUTES = 60_000;

test.describe.configure({ mode: "default", timeout: 16 * MINUTES });

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** So small a model is seldom right, but under the grammar its answer always reads. */
async function expectValidAnswer(page: Page): Promise<void> {
  await ask(page, "Prepare a Bell pair and measure it.");
  await expect(rounds(page)).toContainText([/no errors|problem|failed/], { timeout: 15 * MINUTES });
  expect(await page.getByRole("alert").allTextContents()).toEqual([]);
  const text = await saved(page);
  const read = native("quantum-studio", ["read", "-", "--json"], text);
  expect(read.status, text).toBe(0);
  await expect(page.locator("[data-statement]")).toHaveCount(JSON.parse(read.stdout).order.length);
  await expect(page.locator('[data-state="drawn"]').first()).toBeVisible();
}

test("llama-server writes an answer under the grammar", async ({ page }) => {
  const port = await freePort();
  const options = `--host 127.0.0.1 --port ${port} -fa off -ctk f32 -ctv f32 -t 1 -np 1 -c 4096`;
  const server = spawn(SERVER, ["--model", WEIGHTS, ...options.split(" ")], { stdio: "ignore" });
  try {
    const health = () =>
      fetch(`http://127.0.0.1:${port}/health`).then(
        ({ ok }) => ok,
        () => false,
      );
    await expect.poll(health).toBe(true);
    await openStudio(page);
    await chooseModel(page, "llama.cpp", `http://127.0.0.1:${port}/v1`);
    await expectValidAnswer(page);
  } finally {
    server.kill();
  }
});

test("wllama, loaded only once it is chosen, writes one inside the page", async ({
  page,
  context,
}) => {
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(request.url()));
  await openStudio(page);
  await button(page, "Choose a model").click();
  await page.getByLabel("Use a GGUF file").setInputFiles(WEIGHTS);
  await button(page, "Use this model").click();
  expect(fetched.join()).not.toContain("wllama");
  await expectValidAnswer(page);
  expect(fetched.join()).toContain("wllama");
});
