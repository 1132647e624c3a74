/** What every spec shares. Import `test` and `expect` from here. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { VENV_BIN } from "../scripts/prerequisites.mjs";
import type * as Embed from "../web/embed/index.ts";

export { expect };

declare global {
  /** The exports of `quantum-answer.js`, in a page opened by `openEngine`. */
  var engine: typeof Embed;
}

/** Any test fails if its page throws, breaks its policy, or asks anything of another machine. */
export const test = base.extend<{ faults: string[] }>({
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      context.on("request", (request) => {
        const { protocol, hostname } = new URL(request.url());
        if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(request.url());
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export const engineReady = (page: Page) =>
  expect(page.locator("html")).toHaveAttribute("data-engine", "ready");

export async function openStudio(page: Page, url = "./"): Promise<void> {
  await page.goto(url);
  await engineReady(page);
}

/** Opens a text as a file, so that its bytes arrive unchanged. */
export const openAnswer = (page: Page, text: string | Buffer) =>
  page
    .getByLabel("Open answer", { exact: true })
    .setInputFiles({ name: "answer.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

export const view = (page: Page, name: string) => page.locator(`[data-statement="${name}"]`);

/** The example page with one empty `<quantum-answer>`, and the module's exports as `engine`. */
export async function openEngine(page: Page): Promise<void> {
  const body = 'globalThis.engine = await import("./quantum-answer.js");';
  await page.route("**/embed.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body }),
  );
  await page.goto("./embed.html");
  await engineReady(page);
}

/** Runs a program of `.venv`, such as `quantum-studio` or `python`. */
export function native(program: string, args: string[], input?: string) {
  return spawnSync(join(VENV_BIN, program), args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
}
