import type { ComponentChildren } from "preact";
import type { Method } from "../../generated/simulation.ts";
import { exact, spoken } from "./format.ts";

export const METHODS: Record<Method, string> = {
  state_vector: "State vector",
  stabilizer: "Stabilizer tableau",
  sparse: "Sparse state",
  matrix_product: "Matrix product state",
  density_matrix: "Density matrix",
};

/** How a value was got, in a few short items. Those that are `false` are left out. */
export function Conditions({ of }: { of: ComponentChildren[] }) {
  return (
    <ul class="qv-conditions">{of.map((item, index) => item && <li key={index}>{item}</li>)}</ul>
  );
}

export const noiseItems = (noise: Record<string, number>) =>
  Object.entries(noise).map(([channel, chance]) => (
    <span key={channel} class="badge">
      {spoken(channel)} {exact(chance)}
    </span>
  ));
