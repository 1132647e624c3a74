import type { SampleResult } from "../../generated/simulation.ts";

export type Order = "outcome" | "count";
export type Tally = { outcome: string; count: number };
export type Registers = SampleResult["registers"];

const byOutcome = (a: Tally, b: Tally) => (a.outcome < b.outcome ? -1 : 1);
const byCount = (a: Tally, b: Tally) => b.count - a.count || byOutcome(a, b);

export const sorted = (tallies: readonly Tally[], order: Order) =>
  tallies.toSorted(order === "count" ? byCount : byOutcome);

export const allTallies = (counts: SampleResult["counts"]): Tally[] =>
  Object.keys(counts).map((outcome) => ({ outcome, count: counts[outcome] ?? 0 }));

/** Every key of this many bits, with those that never came up: their absence is a result too. */
export function withAbsent(counts: SampleResult["counts"], bits: number): Tally[] {
  return Array.from({ length: 2 ** bits }, (_, index) => {
    const outcome = index.toString(2).padStart(bits, "0");
    return { outcome, count: counts[outcome] ?? 0 };
  });
}

/** A key's bits, register by register. */
export function byRegister(outcome: string, registers: Registers) {
  let end = 0;
  return registers.map(([name, width]) => {
    end += width;
    return { name, bits: outcome.slice(end - width, end) };
  });
}

/** The bits of a key by name, from left to right. */
export function bitOrder(registers: Registers): string {
  const ranges = registers.map(([name, width]) => {
    if (width === 1) return name;
    return `${name}[${width - 1}]${width === 2 ? ", " : " … "}${name}[0]`;
  });
  return (ranges.length > 5 ? [ranges[0], ranges[1], "…", ranges.at(-1)] : ranges).join(", ");
}

/** The keys with each long stretch that is the same in all of them left out. */
export function condensed(keys: string[]): string[] {
  const [first = ""] = keys;
  const pattern = Array.from(first, (bit, at) =>
    keys.every((key) => key[at] === bit) ? "=" : "x",
  );
  const pieces = [...pattern.join("").matchAll(/(={4,})|(?:x|={1,3}(?!=))+/g)];
  return keys.map((key) =>
    pieces
      .map(({ index, 0: piece, 1: same }) => (same ? "…" : key.slice(index, index + piece.length)))
      .join(""),
  );
}
