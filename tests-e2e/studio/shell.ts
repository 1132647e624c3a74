/** The Studio's controls, and the texts that its specs share. */
import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { BELL } from "../answers.ts";
import { expect } from "../fixtures.ts";

export { BELL };
export const BELL_PROGRAM = BELL.slice(BELL.indexOf("OPENQASM"), BELL.lastIndexOf("```"));

export const editor = (page: Page) => page.getByLabel("Answer", { exact: true });
export const button = (page: Page | Locator, name: string) =>
  page.getByRole("button", { name, exact: true });
export const outcome = (page: Page) => page.locator("[data-verification]");

export const expectOutcome = (page: Page, status: string) =>
  expect(outcome(page)).toHaveAttribute("data-verification", status);
export const expectDrawn = (view: Locator) => expect(view).toHaveAttribute("data-state", "drawn");

/** Presses a button that saves a file, and gives the file's text. */
export async function saved(page: Page, name: string | RegExp = /^Save/): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  return readFile(await (await download).path(), "utf8");
}

/** A paste of exactly these characters: the system's clipboard may rewrite line ends. */
export function paste(target: Locator, text: string): Promise<void> {
  return target.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    const options = { clipboardData, bubbles: true, cancelable: true, composed: true };
    element.dispatchEvent(new ClipboardEvent("paste", options));
  }, text);
}

export async function shareLink(page: Page): Promise<string> {
  await button(page, "Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}
