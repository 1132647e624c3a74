import adder from "./adder.txt?raw";
import bell from "./bell.txt?raw";
import bloch from "./bloch.txt?raw";
import caught from "./caught.txt?raw";
import errorCorrection from "./error-correction.txt?raw";
import faultTolerance from "./fault-tolerance.txt?raw";
import fourier from "./fourier.txt?raw";
import grover from "./grover.txt?raw";
import noisyGhz from "./noisy-ghz.txt?raw";
import phaseEstimation from "./phase-estimation.txt?raw";
import teleportation from "./teleportation.txt?raw";
import tidying from "./tidying.txt?raw";
import wideGhz from "./wide-ghz.txt?raw";

export type Example = {
  id: string;
  title: string;
  summary: string;
  /** What someone might have asked to get this answer. */
  question: string;
  text: string;
};

/** Answers that teach, and that together show every view. The first greets a new user. */
export const gallery: Example[] = [
  {
    id: "bell",
    title: "Bell pair",
    summary: "Two qubits, each random, that always agree.",
    question: "Prepare a Bell pair and measure it.",
    text: bell,
  },
  {
    id: "teleportation",
    title: "Teleportation",
    summary: "Step through a shot and watch a state move.",
    question: "Show me quantum teleportation, and check that it works.",
    text: teleportation,
  },
  {
    id: "grover",
    title: "Grover’s search",
    summary: "Find one item in eight with two queries.",
    question: "Search eight items for 101 with Grover’s algorithm.",
    text: grover,
  },
  {
    id: "caught",
    title: "A wrong answer, caught",
    summary: "A plausible program fails its verdict.",
    question: "Set the left bit, and make the right one random.",
    text: caught,
  },
  {
    id: "bloch",
    title: "The Bloch sphere",
    summary: "What entanglement does to one qubit’s vector.",
    question: "What does entanglement look like on the Bloch sphere?",
    text: bloch,
  },
  {
    id: "fourier",
    title: "Fourier transform",
    summary: "A number written into phases.",
    question: "What does the quantum Fourier transform do to a basis state?",
    text: fourier,
  },
  {
    id: "phase-estimation",
    title: "Phase estimation",
    summary: "Read a phase out in binary.",
    question: "Estimate a phase of one third with four counting qubits.",
    text: phaseEstimation,
  },
  {
    id: "noisy-ghz",
    title: "A noisy GHZ state",
    summary: "The same circuit on a perfect and a faulty machine.",
    question: "How does noise change a GHZ state’s counts?",
    text: noisyGhz,
  },
  {
    id: "error-correction",
    title: "Error correction",
    summary: "Find and mend a flip without reading the data.",
    question: "Correct a bit flip with the three-qubit code.",
    text: errorCorrection,
  },
  {
    id: "wide-ghz",
    title: "1,000 entangled qubits",
    summary: "Exact results far past any state vector.",
    question: "Can you simulate a GHZ state on 1,000 qubits?",
    text: wideGhz,
  },
  {
    id: "adder",
    title: "A 64-bit adder",
    summary: "Four sums at once, on 129 qubits.",
    question: "Add two 64-bit numbers on a quantum computer.",
    text: adder,
  },
  {
    id: "tidying",
    title: "Tidy a circuit",
    summary: "Find wasted gates, and prove the short form equal.",
    question: "Simplify my circuit, and prove that it still does the same.",
    text: tidying,
  },
  {
    id: "fault-tolerance",
    title: "Compile and estimate",
    summary: "From rotations to T gates to physical qubits.",
    question: "What would one step of a spin chain cost on an error-corrected machine?",
    text: faultTolerance,
  },
];
