/** Playwright cannot drive a stock Firefox, so this spec does it over WebDriver BiDi. */
import { test as base } from "@playwright/test";
import puppeteer, { type Page } from "puppeteer-core";
import { BELL } from "../answers.ts";
import { onPath } from "../browsers.ts";
import { expect, native } from "../fixtures.ts";
import { failures, verifyInPage } from "../stored.ts";

const test = base.extend<{ firefox: Page }>({
  async firefox({ baseURL }, use) {
    const executablePath = onPath("firefox-esr", "firefox");
    if (!executablePath) throw new Error("This needs firefox-esr or firefox on PATH.");
    const browser = await puppeteer.launch({ browser: "firefox", executablePath });
    const page = await browser.newPage();
    await page.goto(`${baseURL}embed.html`);
    await page.evaluate(
      `import("${baseURL}quantum-answer.js").then((exports) => void (globalThis.engine = exports))`,
    );
    await use(page);
    await browser.close();
  },
});

test("Firefox verifies every stored file, and what it seals verifies natively", async ({
  firefox,
}) => {
  test.setTimeout(600_000);
  expect(await failures((text) => firefox.evaluate(verifyInPage, text))).toEqual([]);

  const sealed = await firefox.evaluate(async (text) => {
    const session = new engine.Session();
    session.replace(text, { autoSeal: true });
    await session.settled();
    return session.storedText();
  }, BELL);
  const { stdout } = native("quantum-studio", ["verify", "-", "--json"], sealed ?? "");
  expect(JSON.parse(stdout).status).toBe("verified");
});
