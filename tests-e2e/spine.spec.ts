/** The main job: an answer is drawn as it streams, sealed on one host and verified on another. */
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { QuantumAnswer } from "../web/embed/index.ts";
import { BELL, SEALED_ROTATIONS, sealNatively } from "./answers.ts";
import { expect, native, openAnswer, openEngine, openStudio, test, view } from "./fixtures.ts";

const expectStatus = (page: Page, status: string) =>
  expect(page.locator("[data-verification]")).toHaveAttribute("data-verification", status);

async function save(page: Page): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save stored answer" }).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("each view is drawn when its line arrives, before the text ends", async ({ page }) => {
  await openEngine(page);
  let sent = 0;
  async function streamThrough(mark: string) {
    const end = BELL.indexOf(mark) + mark.length;
    const tokens = BELL.slice(sent, end).match(/.{1,3}/gs) ?? [];
    sent = end;
    await page.locator("quantum-answer").evaluate(async (answer: QuantumAnswer, tokens) => {
      for (const token of tokens) {
        answer.push(token);
        await new Promise((resolve) => setTimeout(resolve));
      }
    }, tokens);
  }
  const expectStates = (states: string[]) =>
    expect
      .poll(() =>
        page
          .locator("[data-statement]")
          .evaluateAll((all) => all.map((each) => each.dataset.state)),
      )
      .toEqual(states);

  await streamThrough("seal])\n");
  await expectStates(["pending", "pending", "pending", "pending"]);
  await streamThrough("measure q;\n```\n");
  await expectStates(["drawn", "pending", "pending", "pending"]);
  await streamThrough("1000))\n");
  await expectStates(["drawn", "drawn", "pending", "pending"]);
  await expect(view(page, "counts").getByRole("img")).toHaveAccessibleName(
    /1,000 shots, over 2 outcomes\. Most frequent: (00|11): 5[0-5]\d; (00|11): (4[5-9]\d|500)/,
  );
  await streamThrough("counts, check]))\n");
  await page.locator("quantum-answer").evaluate((answer: QuantumAnswer) => answer.finish());
  await expectStates(["drawn", "drawn", "drawn", "drawn"]);
});

test("seals cross between the page and the command line, and changes are caught", async ({
  page,
}) => {
  await openStudio(page);

  await test.step("rotations on 12 qubits, sealed natively, verify in the page", async () => {
    await openAnswer(page, sealNatively(SEALED_ROTATIONS));
    await expectStatus(page, "verified");
  });

  await test.step("sealed in the page, they verify natively", async () => {
    await openAnswer(page, SEALED_ROTATIONS);
    await view(page, "seal").getByRole("button", { name: "Seal", exact: true }).click();
    const stored = await save(page);
    const outcome = JSON.parse(native("quantum-studio", ["verify", "-", "--json"], stored).stdout);
    expect(outcome.status).toBe("verified");
    await expect(view(page, "seal")).toContainText(outcome.fingerprint);
  });

  const stored = sealNatively(BELL);
  const flip = (_: string, start: string, digit: string) => start + (digit === "0" ? "1" : "0");
  for (const [what, changed, status] of [
    ["gate", stored.replace("h q[0]", "x q[0]"), "text-changed"],
    ["shot count", stored.replace("bell, 1000", "bell, 1001"), "text-changed"],
    ["comment", stored.replace("A thousand", "A million"), "text-changed"],
    ["signature", stored.replace(/("signature":")(.)/, flip), "bad-signature"],
  ] as const) {
    await test.step(`a changed ${what} fails, and gets no fresh seal`, async () => {
      await openAnswer(page, stored);
      await expectStatus(page, "verified");
      await openAnswer(page, changed);
      await expectStatus(page, status);
      await expect(view(page, "counts")).toHaveAttribute("data-state", "drawn");
      await expect(view(page, "seal").getByText("Sealed", { exact: true })).toHaveCount(0);
      await expect(page.getByRole("button", { name: "Seal", exact: true })).toHaveCount(0);
    });
  }
});

test("text that arrives before the engine is kept, and a failed start can be tried again", async ({
  page,
}) => {
  await page.route("**/binary-*.bin", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("status 503");
  await page.getByLabel("Answer", { exact: true }).fill(BELL);
  await page.getByRole("button", { name: "Start the engine again" }).click();
  await expect(view(page, "counts")).toHaveAttribute("data-state", "drawn");
});

test("the policy stops a script that is put into the page", async ({ page, faults }) => {
  await page.route("**/*.bin", (route) => route.abort());
  await page.goto("./");
  await page.evaluate(() => {
    const script = document.createElement("script");
    script.textContent = "document.title = 'ran'";
    document.body.append(script);
  });
  await expect.poll(() => faults.length).toBe(1);
  expect(faults.pop()).toContain("script-src");
  await expect(page).not.toHaveTitle("ran");
});
