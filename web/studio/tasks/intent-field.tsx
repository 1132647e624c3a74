/** Where a user states what a program must do. */

import type { Intent } from "../../generated/writer.ts";

const KINDS = {
  distribution: ["measure this distribution", '{"00": 0.5, "11": 0.5}'],
  prepares: ["prepare the same state as", "qubit[2] q;\nh q[0];\ncx q[0], q[1];"],
  equivalent: ["be the same circuit as", "qubit[2] q;\nswap q[0], q[1];"],
} as const;

export interface IntentText {
  readonly kind: keyof typeof KINDS;
  readonly text: string;
}

export const BLANK_INTENT: IntentText = { kind: "distribution", text: "" };

export function intentOf({ kind, text }: IntentText): Intent {
  if (kind !== "distribution") return { [kind]: text };
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`Write the distribution as JSON, such as ${KINDS.distribution[1]}.`);
  }
}

interface Props {
  intent: IntentText;
  onChange: (intent: IntentText) => void;
}

export function IntentField({ intent, onChange }: Props) {
  return (
    <div class="intent">
      <label class="row">
        The program must
        <select
          value={intent.kind}
          onChange={(event) =>
            onChange({ ...intent, kind: event.currentTarget.value as IntentText["kind"] })
          }
        >
          {Object.entries(KINDS).map(([kind, [words]]) => (
            <option key={kind} value={kind}>
              {words}
            </option>
          ))}
        </select>
      </label>
      <textarea
        class="code"
        aria-label="Intent"
        required
        spellcheck={false}
        rows={intent.kind === "distribution" ? 1 : 3}
        placeholder={KINDS[intent.kind][1]}
        value={intent.text}
        onInput={(event) => onChange({ ...intent, text: event.currentTarget.value })}
      />
    </div>
  );
}
