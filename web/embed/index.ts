/** `quantum-answer.js`: defines the element, and exports the engine for pages that draw their own. */
import { QuantumAnswer } from "./element.tsx";

if (!customElements.get("quantum-answer")) customElements.define("quantum-answer", QuantumAnswer);

export * from "../engine/index.ts";
export { QuantumAnswer };
