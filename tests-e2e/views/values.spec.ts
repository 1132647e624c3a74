import { BELL, fence } from "../answers.ts";
import { expect, openEngine, test, view } from "../fixtures.ts";
import { example, reading, show } from "./shown.ts";

test("each view shows its value", async ({ page }) => {
  await openEngine(page);
  const card = (name: string) => view(page, name);
  const cells = (name: string, row: number) =>
    card(name).locator("tbody tr").nth(row).locator("td:not([data-kind=meter])");

  await test.step("Answer, Circuit, Histogram, Verdict and Receipt", async () => {
    await show(page, BELL);
    await expect(page.locator("[data-state=drawn] h3")).toHaveText([
      /^Circuit/,
      /^Histogram/,
      /^Verdict/,
      /^Receipt/,
    ]);
    await expect(card("bell").locator(".qv-names text")).toHaveText(["q[0]", "q[1]"]);
    await card("bell").getByText("The circuit in words").click();
    await expect(card("bell").getByText("Apply X to q[1] where q[0] is 1.")).toBeVisible();

    await expect(card("counts")).toContainText("bit order: c[1], c[0]");
    await expect(card("counts").locator(".qv-key")).toHaveText(["00", "01", "10", "11"]);
    await card("counts").getByRole("button", { name: "By count" }).click();
    await expect(card("counts").locator(".qv-key")).toHaveCount(2);

    await expect(card("check")).toContainText("Holds proof");
    await expect(card("check")).toContainText("The intent is the model’s own (line 12)");
    await expect(cells("check", 1)).toHaveText(["11", "0.5000", "0.0000"]);

    await expect(reading(card("seal"), "Key")).toHaveText(/^[0-9a-f ]+this browser’s key$/);
    await expect(reading(card("seal"), "Values covered").locator("code")).toHaveText([
      "bell",
      "counts",
      "check",
    ]);
    await expect(card("seal")).toContainText("does not say who holds the key");
  });

  await test.step("a failed Verdict, and a loose one", async () => {
    await show(page, `${example("caught")}holds = Verdict(@Check(attempt, wanted, 0.6))\n`);
    await expect(card("caught")).toContainText("Does not hold");
    await expect(cells("caught", 1)).toHaveText(["10", "0.0000", "−0.5000"]);
    await expect(card("holds")).toContainText("Holds, loosely");
    await expect(reading(card("holds"), "Tolerance")).toHaveText("0.6 loose");
  });

  await test.step("Bloch and Expectation", async () => {
    await show(page, example("bloch"));
    await expect(card("alone").locator("dd")).toHaveText([
      "0.0000",
      "+0.8660",
      "+0.5000",
      "1.0000",
      "1.0000",
    ]);
    await expect(reading(card("tied"), "Purity")).toHaveText("0.6250");
    await expect(card("paulis").getByRole("img")).toHaveAccessibleName(/Y1 Y2: −0.8660/);
    await expect(card("paulis").getByText("± 10⁻⁹")).toHaveCount(7);
  });

  await test.step("Amplitudes, and a sample of all qubits", async () => {
    await show(page, example("fourier"));
    await expect(cells("phases", 3)).toHaveText(["|011⟩", "−0.2500 + 0.2500i", "12.5%", "3π/4"]);
    await expect(card("counts")).toContainText("sampled on all qubits");
  });

  await test.step("Critique and Equivalence", async () => {
    await show(page, example("tidying"));
    await expect(reading(card("review"), "Two-qubit gates")).toHaveText("6");
    await expect(reading(card("review"), "T count")).toHaveText("2");
    await expect(
      card("review")
        .getByRole("row", { name: /Cancels/ })
        .locator(".qv-line"),
    ).toHaveText(["line 13", "line 14"]);
    await expect(card("same")).toContainText("Equivalent proof");
    await expect(card("same").locator("[aria-current]")).toContainText("Whole unitary");
    await show(page, example("tidying").replace("s q[1];", "t q[1];"));
    await expect(card("same")).toContainText("Not equivalent");
    await expect(reading(card("same"), "Told apart by")).toContainText("⟩");
  });

  await test.step("Compile, Estimate and Plan", async () => {
    const calls =
      "small = Compile(@Compile(p))\ncost = Estimate(@Estimate(p))\nplan = Plan(@Plan(p))";
    await show(page, `${fence("p", "qubit[3] q; h q; ccx q[0], q[1], q[2];")}${calls}`);
    await expect(reading(card("small"), "T gates")).toHaveText("7");
    await card("small").getByText("Compiled program").click();
    await expect(card("small").getByRole("textbox")).toHaveValue(/OPENQASM[\s\S]*tdg/);
    await expect(reading(card("cost"), "Toffolis")).toHaveText("1");
    // 2n + ⌈√(8n)⌉ + 1 patches for n qubits (Beverland et al.).
    await expect(reading(card("cost"), "Logical qubits")).toHaveText("12");
    await expect(card("cost").getByRole("img")).toHaveAccessibleName(
      /Physical qubits against run time/,
    );
    await expect(reading(card("plan"), "Method")).toHaveText("State vector");
    await expect(reading(card("plan"), "Memory")).toHaveText("128 B");
  });

  await test.step("Text marks its numbers, and markup stays text", async () => {
    const markup = "<img src=x onerror=alert()> <b>bold</b>";
    await show(
      page,
      `root = Answer([note, odd])\nnote = Text("Half, 50%, gave 0.25. ${markup}")\nodd = "${markup}" ${markup}\n`,
    );
    await expect(card("note").locator("mark")).toHaveText(["50%", "0.25"]);
    await expect(card("note")).toContainText(markup);
    await expect(page.locator("quantum-answer").locator("img, b")).toHaveCount(0);
  });

  await test.step("a view that is pending, dropped or refused says so in its own place", async () => {
    const program = fence("p", "qubit q; bit c;\nrx(1/3) q;\nc = measure q;\nh q;");
    const text = `root = Answer([mine, state, late, counts])\n${program}mine = Histogram({"0": 5})
state = Bloch(@State(p, 0))\ncounts = Histogram(@Sample(p, 10))\n`;
    await page
      .locator("quantum-answer")
      .evaluate((element: HTMLElementTagNameMap["quantum-answer"], text) => {
        element.clear();
        element.push(text);
      }, text);
    const states = { mine: "dropped", state: "refused", late: "pending", counts: "drawn" };
    for (const [name, state] of Object.entries(states)) {
      await expect(card(name)).toHaveAttribute("data-state", state);
    }
    await expect(card("mine")).toContainText("line 8 J104");
    await expect(card("state")).toContainText("line 5");
    await expect(card("late")).toContainText("Waiting");
    await expect(card("counts").getByRole("listitem").first()).toHaveText(/division.*line 4/);
  });
});
