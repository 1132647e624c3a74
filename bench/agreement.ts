/** Whether two contestants drew their samples from the same distribution. */
import type { Page } from "@playwright/test";
import type { AmplitudesValue } from "../web/generated/simulation.ts";
import type { Result } from "./contestants.ts";
import type { Counts } from "./page/main.ts";
import { qasm3, range, type Workload } from "./workloads.ts";

/** Standard errors. A whole run makes some ten thousand comparisons, and should not cry wolf. */
const DEVIATIONS = 6;
const STATES_A_CALL = 4096;
/** The amplitudes of a wider state are slow to ask for, and its parities tell enough. */
const SCORED_WIDTH = 26;

type Statistic = (key: string) => number;

function moments(counts: Counts, statistic: Statistic): { mean: number; squaredError: number } {
  let [shots, sum, squares] = [0, 0, 0];
  for (const [key, count] of Object.entries(counts)) {
    const value = statistic(key);
    shots += count;
    sum += count * value;
    squares += count * value * value;
  }
  const mean = sum / shots;
  return { mean, squaredError: Math.max(squares / shots - mean * mean, 1 / shots) / shots };
}

function differ(ours: Counts, theirs: Counts, statistic: Statistic): boolean {
  const [a, b] = [moments(ours, statistic), moments(theirs, statistic)];
  return !(Math.abs(a.mean - b.mean) <= DEVIATIONS * Math.sqrt(a.squaredError + b.squaredError));
}

/** The logarithm of our probability: a scrambled state's bits look fair even when it is wrong. */
async function likelihood(tab: Page, workload: Workload, keys: string[]): Promise<Statistic> {
  const scores = new Map<string, number>();
  for (let start = 0; start < keys.length; start += STATES_A_CALL) {
    const value = await tab.evaluate(
      async ([qasm, states]) => (await bench.engine()).job("Amplitudes", qasm, states),
      [qasm3(workload), keys.slice(start, start + STATES_A_CALL)] as const,
    );
    for (const { state, re, im } of (value as AmplitudesValue).result.amplitudes) {
      scores.set(state, Math.log(re * re + im * im));
    }
  }
  return (key) => scores.get(key) ?? Number.NaN;
}

/** A Clifford circuit's outcomes fill an affine space, which a thousand shots span. */
function dimension(keys: string[]): number {
  const [first = 0n, ...rest] = keys.map((key) => BigInt(`0b${key}`));
  const basis: bigint[] = [];
  for (const point of rest) {
    let left = point ^ first;
    for (const row of basis) if ((left ^ row) < left) left ^= row;
    if (left) basis.push(left);
  }
  return basis.length;
}

/** Throws if a peer that finished disagrees with us. */
export async function checkAgreement(tab: Page, workload: Workload, ours: Result, peers: Result[]) {
  const { width, noise, steps } = workload;
  const [mine, finished] = [ours.counts ?? {}, peers.filter(({ counts }) => counts)];
  const keysOf = (...results: Result[]) =>
    results.flatMap(({ counts }) => Object.keys(counts ?? {}));
  const statistics = range(width).flatMap((bit): Statistic[] => [
    (key) => Number(key[bit]),
    (key) => Number(key[bit] === key[(bit + 1) % width]),
  ]);
  const isPure = !noise && steps.every(({ name }) => name !== "measure");
  if (isPure && width <= SCORED_WIDTH && finished.length) {
    statistics.push(await likelihood(tab, workload, [...new Set(keysOf(ours, ...finished))]));
  }
  for (const peer of finished) {
    const isWider = width > SCORED_WIDTH && dimension(keysOf(ours, peer)) > dimension(keysOf(ours));
    if (isWider || statistics.some((statistic) => differ(mine, peer.counts ?? {}, statistic))) {
      throw new Error(`${peer.name} disagrees with our counts on ${width} qubits`);
    }
  }
}
