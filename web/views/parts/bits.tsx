import { shortened } from "./format.ts";

const LONGEST = 40;

/** A bit string in a table. A long one is cut in the middle until it is opened. */
export function Bits({ of, ket = false }: { of: string; ket?: boolean }) {
  const wrap = (text: string) => <code class="qv-bits">{ket ? `|${text}⟩` : text}</code>;
  if (of.length <= LONGEST) return wrap(of);
  return (
    <details class="qv-long">
      <summary>{wrap(shortened(of, 21))}</summary>
      {wrap(of)}
    </details>
  );
}
