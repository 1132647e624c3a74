import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { VENV_BIN } from "../scripts/prerequisites.mjs";
import { test as base, expect, openAnswer, openStudio } from "./fixtures.ts";
import { BELL_PROGRAM, expectOutcome } from "./studio/shell.ts";

const test = base.extend<{ service: string }>({
  service: async ({ browserName: _ }, use, info) => {
    const script = info.outputPath("script.json");
    await writeFile(script, JSON.stringify(["h nothing;", BELL_PROGRAM]));
    const options = ["--port", "0", "--data", info.outputPath("data"), "--script", script];
    const server = spawn(join(VENV_BIN, "quantum-studio"), ["serve", ...options]);
    const closed = once(server, "close");
    for await (const line of createInterface(server.stderr)) {
      const address = /^Serving on (\S+)/.exec(line)?.[1];
      if (address) {
        await use(address);
        break;
      }
    }
    server.kill();
    await closed;
  },
});

test("a transcript from the service verifies in the page, and a changed one does not", async ({
  page,
  request,
  service,
}) => {
  const intent = { "00": 0.5, "11": 0.5 };
  const task = { format: "wai.quantum.exercise/1", task: "Prepare a Bell pair.", intent };
  const { id } = await (await request.post(`${service}/write`, { data: { task } })).json();
  await openStudio(page);
  const job = await (await request.get(`${service}/jobs/${id}?wait=35`)).text();
  expect(JSON.parse(job).verdict).toMatchObject({ holds: true, attempt: 2 });

  await openAnswer(page, job);
  await expectOutcome(page, "verified");
  await openAnswer(page, job.replace("h nothing;", "h something;"));
  await expectOutcome(page, "text-changed");
});
