import type { ComponentChildren } from "preact";

/** A label and its value. An entry that is `false` is left out. */
export type Entry = readonly [label: string, value: ComponentChildren] | false;

function Entries({ look, entries }: { look: string; entries: Entry[] }) {
  return (
    <dl class={look}>
      {entries.map(
        (entry) =>
          entry && (
            <div key={entry[0]}>
              <dt>{entry[0]}</dt>
              <dd>{entry[1]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** A view's few headline figures, side by side. */
export const Readings = ({ of }: { of: Entry[] }) => <Entries look="qv-readings" entries={of} />;

/** Details, one to a line. */
export const Facts = ({ of }: { of: Entry[] }) => <Entries look="qv-facts" entries={of} />;
