/** What every action that asks a model shares: a model must be chosen, and one runs at a time. */

import { computed, effect, signal } from "@preact/signals";
import { session } from "../answer.ts";
import { openDialog } from "../dialog.tsx";
import { draft, kind, startWriting, stopWriting, writing } from "../draft.ts";
import { skipReplay } from "../examples/replay.ts";
import { notice, report } from "../notices.ts";
import { type Choice, choice } from "./settings.ts";

const asking = signal<AbortSignal | null>(null);

/** A model is at work, as opposed to a replay. */
export const isBusy = computed(() => writing.value?.signal === asking.value);

export function withModel(action: (choice: Choice, signal: AbortSignal) => Promise<void>): void {
  if (!choice.value) {
    openDialog("Model");
    return;
  }
  notice.value = null;
  skipReplay();
  const signal = startWriting();
  asking.value = signal;
  action(choice.value, signal)
    .catch((error) => signal.aborted || report(error))
    .finally(() => writing.value?.signal === signal && stopWriting());
}

/** What a repair would send to the model about the text as it is now. */
export const findings = signal<readonly string[]>([]);

export function startFindings(): void {
  effect(() => {
    const { summary, findings: find } = session.value;
    findings.value = [];
    if (!summary.value.settled || summary.value.is_stored || kind.value !== "answer") return;
    let isCurrent = draft.peek().text.trim() !== "";
    find().then((found) => {
      if (isCurrent) findings.value = found;
    }, report);
    return () => (isCurrent = false);
  });
}
