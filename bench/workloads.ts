/** The circuits that are timed, drawn afresh from a seed, and their OpenQASM. */

export interface Step {
  /** A gate of `stdgates.inc`, or "measure" for a measurement in the middle. */
  name: string;
  qubits: number[];
  angles: number[];
  /** The qubit whose earlier measurement must have given 1. */
  when?: number;
}

/** Every qubit is measured at the end, into the bit of its own number. */
export interface Workload {
  width: number;
  steps: Step[];
  noise?: { depolarizing_1q: number; depolarizing_2q: number };
  /** Keeps two equal circuits from being the same text, which a cache would notice. */
  nonce: number;
}

export const SHOTS = 1024;

type Random = () => number;
type Family = (width: number, random: Random) => Step[];

/** Park and Miller's generator: a run can be repeated from its seed. */
export function generator(seed: number): Random {
  let state = (seed % 2_147_483_646) + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const gate = (name: string, qubits: number[], ...angles: number[]): Step => ({
  name,
  qubits,
  angles,
});
const each = (name: string, qubits: number[]) => qubits.map((qubit) => gate(name, [qubit]));
const angle = (random: Random) => 2 * Math.PI * random();
const repeat = (count: number, steps: (round: number) => Step[]) => range(count).flatMap(steps);

function randomPairs(width: number, random: Random): number[][] {
  const keys = range(width).map(random);
  const order = range(width).sort((a, b) => (keys[a] as number) - (keys[b] as number));
  return range(width >> 1).map((pair) => order.slice(2 * pair, 2 * pair + 2));
}

export const layers = (width: number, random: Random, depth = 10) =>
  repeat(depth, (layer) => [
    ...repeat(width, (q) => [gate("ry", [q], angle(random)), gate("rz", [q], angle(random))]),
    ...repeat(width - 1, (q) => (q % 2 === layer % 2 ? [gate("cx", [q, q + 1])] : [])),
  ]);

const qft: Family = (width, random) => [
  ...repeat(width, (q) => [gate("ry", [q], angle(random))]),
  ...repeat(width - 1, (q) => [gate("cx", [q, q + 1])]),
  ...repeat(width, (done) => {
    const top = width - 1 - done;
    const phases = range(top).map((k) => gate("cp", [top - 1 - k, top], Math.PI / 2 ** (k + 1)));
    return [gate("h", [top]), ...phases];
  }),
  ...repeat(width >> 1, (q) => [gate("swap", [q, width - 1 - q])]),
];

/** Three rounds of MaxCut on a ring with random chords. */
const qaoa: Family = (width, random) => {
  const edges = [...range(width).map((q) => [q, (q + 1) % width]), ...randomPairs(width, random)];
  const round = (cost: number, mixer: number) => [
    ...edges.flatMap((edge) => [
      gate("cx", edge),
      gate("rz", edge.slice(1), cost),
      gate("cx", edge),
    ]),
    ...repeat(width, (q) => [gate("rx", [q], mixer)]),
  ];
  return [...each("h", range(width)), ...repeat(3, () => round(angle(random), angle(random)))];
};

/** Four rounds of search. Its many-controlled Z is a ladder of Toffolis, which every peer reads. */
const grover: Family = (width, random) => {
  const size = (width >> 1) + 1;
  const search = range(size);
  const ladder = range(size - 2).map((k) => gate("ccx", [k ? size + k - 1 : 0, k + 1, size + k]));
  const mark = (zeros: number[]) => [
    ...each("x", zeros),
    ...ladder,
    gate("cz", [2 * size - 3, size - 1]),
    ...ladder.toReversed(),
    ...each("x", zeros),
  ];
  const oracle = mark(search.filter(() => random() < 0.5));
  const spread = each("h", search);
  return [...spread, ...repeat(4, () => [...oracle, ...spread, ...mark(search), ...spread])];
};

const distant: Family = (width, random) =>
  repeat(10, () => [
    ...repeat(width, (q) => [gate("u3", [q], angle(random), angle(random), angle(random))]),
    ...randomPairs(width, random).map((pair) => gate("cx", pair)),
  ]);

export const FAMILIES = { layers, qft, qaoa, grover, distant } satisfies Record<string, Family>;
export type FamilyName = keyof typeof FAMILIES;

export const bell: Family = () => [gate("h", [0]), gate("cx", [0, 1])];

export const teleportation: Family = (_, random) => [
  gate("ry", [0], angle(random)),
  gate("h", [1]),
  gate("cx", [1, 2]),
  gate("cx", [0, 1]),
  gate("h", [0]),
  ...each("measure", [0, 1]),
  { ...gate("x", [2]), when: 1 },
  { ...gate("z", [2]), when: 0 },
];

/** Few enough Hadamards that most outcomes are impossible, so that a wrong sample shows. */
export const clifford: Family = (width, random) =>
  repeat(10, () => [
    ...repeat(width, (q) => (random() < 0.4 ? [gate(random() < 0.2 ? "h" : "s", [q])] : [])),
    ...randomPairs(width, random).map((pair) => gate("cx", pair)),
  ]);

function statement({ name, qubits, angles }: Step): string {
  const parameters = angles.length ? `(${angles.join(", ")})` : "";
  return `${name}${parameters} ${qubits.map((qubit) => `q[${qubit}]`).join(", ")};`;
}

export function qasm3({ width, steps, nonce }: Workload): string {
  const lines = steps.map((step) => {
    if (step.name === "measure") return `c[${step.qubits}] = ${statement(step)}`;
    return step.when === undefined ? statement(step) : `if (c[${step.when}]) ${statement(step)}`;
  });
  const head = `OPENQASM 3.0;\ninclude "stdgates.inc";\nqubit[${width}] q;\nbit[${width}] c;`;
  return [head, ...lines, "c = measure q;", `// ${nonce}\n`].join("\n");
}

/** For `quantum-circuit`, which is asked for the final measurements by a call of its own. */
export function qasm2({ width, steps }: Workload): string {
  const lines = steps.map((step) => {
    const [qubit] = step.qubits;
    if (step.name === "measure") return `creg c${qubit}[1];\nmeasure q[${qubit}] -> c${qubit}[0];`;
    const text = statement(step).replace(/^cp/, "cu1");
    return step.when === undefined ? text : `if (c${step.when} == 1) ${text}`;
  });
  return [`OPENQASM 2.0;\ninclude "qelib1.inc";\nqreg q[${width}];`, ...lines, ""].join("\n");
}

/** An answer that draws one histogram, as the statement `name`. */
export const answer = (workload: Workload, name = "counts") =>
  `root = Answer([${name}])\n\`\`\`qasm circuit\n${qasm3(workload)}\`\`\`\n` +
  `${name} = Histogram(@Sample(circuit, ${SHOTS}))\n`;
