/** Answers that several specs use. */
import { expect, native, test } from "./fixtures.ts";

export const BELL = `root = Answer([bell, counts, check, seal])
\`\`\`qasm bell
OPENQASM 3.0;
qubit[2] q;
bit[2] c;
h q[0];
cx q[0], q[1];
c = measure q;
\`\`\`
// A thousand shots.
counts = Histogram(@Sample(bell, 1000))
check = Verdict(@Check(bell, {"00": 0.5, "11": 0.5}))
seal = Receipt(@Seal([bell, counts, check]))
`;

export const fence = (name: string, qasm: string) =>
  `\`\`\`qasm ${name}\n${qasm.trimEnd()}\n\`\`\`\n`;

/** Layers of rotations and a ring of `cx`: entangled, so that only a state vector can run it. */
export function rotations(qubits: number, layers: number, offset = 0): string {
  return `qubit[${qubits}] q;
for int layer in [1:${layers}] {
  for int i in [0:${qubits - 1}] {
    ry(0.37 * layer + 0.11 * i + ${offset}) q[i];
    rz(0.53 * layer - 0.29 * i) q[i];
  }
  for int i in [0:${qubits - 1}] { cx q[i], q[(i + 1 + layer % 5) % ${qubits}]; }
}`;
}

export const SEALED_ROTATIONS = `root = Answer([counts, first, seal])
${fence("layers", rotations(12, 6))}counts = Histogram(@Sample(layers, 2000, 7))
first = Bloch(@State(layers, 0))
seal = Receipt(@Seal([layers, counts, first]))
`;

/** A command-line key of this test's own. */
export const keyFile = () => test.info().outputPath("key.pem");

export function sealNatively(answer: string): string {
  const { status, stdout, stderr } = native(
    "quantum-studio",
    ["seal", "-", "--key", keyFile()],
    answer,
  );
  expect(status, stderr).toBe(0);
  return stdout;
}
