/** Drives the writer's loop: the model writes programs, and the task's own intents judge them. */

import { call } from "../../engine/index.ts";
import type { Attempt } from "../../generated/writer.ts";
import { play, takesGrammar } from "../ask/reply.ts";
import { allRounds } from "../ask/rounds.ts";
import { type Choice, modelName } from "../ask/settings.ts";
import { arrival, begin, draft, revise } from "../draft.ts";
import { type IntentText, intentOf } from "./intent-field.tsx";
import { taskText } from "./task.ts";
import { sealTranscript } from "./transcript.ts";

export async function write(choice: Choice, signal: AbortSignal, text: string): Promise<void> {
  const task = await call("read_task", [text], { signal });
  const grammar = takesGrammar(choice) && (await call("grammar_fits", [task], { signal }));
  const options = await call("read_options", [{ grammar }], { signal });
  const [title, model] = [task.title ?? task.task, modelName.value];
  const attempts: Attempt[] = [];
  allRounds.value = [];
  for (;;) {
    const request = await call("next_request", [task, options, attempts], { signal });
    if (!request) break;
    const asked = {
      label: "Attempt",
      question: `${attempts.length + 1}`,
      request,
      base: "",
    } as const;
    const { reply, update } = await play(
      choice,
      asked,
      { title, origin: "model", task: text },
      signal,
    );
    if (!reply) return;
    const attempt = await call("check_reply", [task, reply], { signal }).catch((error) => {
      update({ state: "stopped" });
      throw error;
    });
    attempts.push(attempt);
    revise({ text: attempt.program ?? reply.text });
    arrival.value = "none";
    update({ state: "done", findings: attempt.findings, draft: draft.value });
  }
  const transcript = await sealTranscript(task, options, attempts, model);
  signal.throwIfAborted();
  begin({ title: `${title} (transcript)`, origin: "model", text: transcript });
}

export async function writePinned(
  choice: Choice,
  signal: AbortSignal,
  task: string,
  intent: IntentText,
) {
  await write(choice, signal, taskText({ task, intent: intentOf(intent) }));
}
