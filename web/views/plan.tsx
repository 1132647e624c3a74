import type { PassedOver } from "../generated/simulation.ts";
import { bytes, whole } from "./parts/format.ts";
import { Words } from "./parts/outcome.tsx";
import { Readings } from "./parts/readings.tsx";
import { METHODS } from "./parts/run.tsx";
import { Table } from "./parts/table.tsx";
import type { ViewProps } from "./props.ts";

export function Plan({ value, words }: ViewProps<"Plan">) {
  const [why = "", ...whyNot] = words;
  return (
    <>
      <Readings
        of={[
          ["Method", METHODS[value.method]],
          ["Qubits", whole(value.qubits)],
          ["Memory", bytes(value.memory_bytes)],
        ]}
      />
      <Words of={[why]} />
      <Table<PassedOver>
        name="Methods passed over"
        rows={value.others}
        columns={[
          { title: "Passed over", cell: ({ method }) => METHODS[method] },
          { title: "Because", cell: (other) => whyNot[value.others.indexOf(other)] },
        ]}
      />
    </>
  );
}
