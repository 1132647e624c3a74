/** The simulators that run in a browser, from text to counts. Loading them is not timed. */
import { getCompiler, loadWasmModule, QscEventTarget } from "qsharp-lang";
import qdkBinary from "../../node_modules/qsharp-lang/lib/web/qsc_wasm_bg.wasm?url";
import quantumCircuitScript from "../../node_modules/quantum-circuit/dist/quantum-circuit.min.js?url";
import { type Counts, timed } from "./main.ts";

declare class QuantumCircuit {
  importQASM(text: string, onErrors: (errors: unknown[]) => void): void;
  run(): void;
  measureAllMultishot(shots: number): Counts;
}

await loadWasmModule(qdkBinary);
const compiler = await getCompiler();
await new Promise((onload) => {
  const script = document.createElement("script");
  document.head.append(Object.assign(script, { src: quantumCircuitScript, onload }));
});

export const qdk = (text: string, shots: number) =>
  timed(async () => {
    const events = new QscEventTarget(true);
    const sources: [string, string][] = [["circuit.qasm", text]];
    await compiler.run(
      { sources, languageFeatures: [], projectType: "openqasm" },
      "",
      shots,
      events,
    );
    const counts: Counts = {};
    for (const { result } of events.getResults()) {
      if (typeof result !== "string") throw new Error(JSON.stringify(result));
      const bits = (result.match(/Zero|One/g) ?? []).map((bit) => (bit === "One" ? 1 : 0));
      const key = bits.reverse().join("");
      counts[key] = (counts[key] ?? 0) + 1;
    }
    return counts;
  });

export const quantumCircuit = (text: string, shots: number) =>
  timed(async () => {
    const circuit = new QuantumCircuit();
    circuit.importQASM(text, (errors) => {
      if (errors.length) throw new Error(JSON.stringify(errors));
    });
    circuit.run();
    return circuit.measureAllMultishot(shots);
  });
