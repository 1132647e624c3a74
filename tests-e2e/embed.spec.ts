import type { QuantumAnswer } from "../web/embed/index.ts";
import { BELL, sealNatively } from "./answers.ts";
import { expect, view } from "./fixtures.ts";
import { test } from "./static-host.ts";

test("the example page draws its answer, and more elements share its engine", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}embed.html`);
  await expect(view(page, "check")).toHaveAttribute("data-state", "drawn");
  await expect(view(page, "counts").getByRole("img")).toHaveAccessibleName(/over 2 outcomes/);

  const add = (text: string) =>
    page.evaluate(async (text) => {
      const answer = document.createElement("quantum-answer");
      answer.push(text);
      document.body.append(answer);
      await answer.finish();
    }, text);
  const answers = page.locator("quantum-answer");

  await test.step("a stored answer is checked, and another is sealed only by its reader", async () => {
    await add(sealNatively(BELL));
    await expect(answers.nth(1).locator('[data-verification="verified"]')).toBeVisible();
    await add(BELL);
    await answers.nth(2).getByRole("button", { name: "Seal", exact: true }).click();
    await expect(answers.nth(2).getByText("Sealed", { exact: true })).toBeVisible();
    expect(page.workers()).toHaveLength(1);
  });

  await test.step("an element that leaves the page and returns is drawn again", async () => {
    await answers.nth(1).evaluate(async (answer: QuantumAnswer) => {
      answer.remove();
      await new Promise((resolve) => setTimeout(resolve));
      document.body.append(answer);
    });
    await expect(answers.last().locator('[data-verification="verified"]')).toBeVisible();
  });

  await test.step("it takes no text after its end, until it is cleared", async () => {
    const pushing = answers.first().evaluate((answer: QuantumAnswer) => answer.push("more"));
    await expect(pushing).rejects.toThrow("has ended");
    await answers.first().evaluate((answer: QuantumAnswer) => {
      answer.clear();
      answer.push('note = Text("<img src=x>")\n');
    });
    await expect(answers.first().locator("[data-statement]")).toHaveText(["<img src=x>"]);
  });
});
