import { readFileSync } from "node:fs";
import { expect, native, openStudio, view } from "../fixtures.ts";
import { ask, chooseModel, rounds, streams, test } from "../studio/mock-model.ts";
import { saved } from "../studio/shell.ts";

function recorded(name: string) {
  const events = readFileSync(new URL(`../../../shared/corpus/streams/${name}`, import.meta.url));
  const chunks = events.toString().match(/(?<=^data: )\{.*/gm) ?? [];
  const text = chunks.map((chunk) => JSON.parse(chunk).choices[0]?.delta.content ?? "").join("");
  return { events, text };
}

test("recorded llama-server streams arrive whole, in any split", async ({ page, model }) => {
  await openStudio(page);
  await chooseModel(page, "Ollama", model.url);

  const whole = recorded("llama-server-with-grammar.sse");
  model.scripts.push(streams(whole.events));
  await ask(page, "Make a Bell pair");
  await expect(rounds(page)).toContainText([/no errors|problem/]);
  await expect(page.getByRole("alert")).toBeHidden();
  expect((await saved(page)).split("]]>wai:")[0]).toBe(whole.text);
  const { order } = JSON.parse(
    native("quantum-studio", ["read", "-", "--json"], whole.text).stdout,
  );
  expect(order.length).toBeGreaterThan(0);
  for (const name of order)
    await expect(view(page, name)).toHaveAttribute("data-state", /drawn|refused/);

  const cut = recorded("llama-server-cut-off.sse");
  model.scripts.push(streams(cut.events));
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByRole("alert")).toContainText("limit of tokens");
  expect(await saved(page)).toBe(cut.text);
});
