/** One round: a request goes to the chosen model, and its reply streams into a new draft. */

import { call } from "../../engine/index.ts";
import type { Reply } from "../../generated/writer.ts";
import type { Model } from "../../models/model.ts";
import { SERVERS } from "../../models/providers.ts";
import { beginArriving, type Draft, draft, newId, revise } from "../draft.ts";
import { explain, worded } from "./failures.ts";
import { allRounds, loading, type Round } from "./rounds.ts";
import { type Choice, keyFor, weightsFile } from "./settings.ts";

export function takesGrammar({ provider }: Choice): boolean {
  return provider === "in-page" || SERVERS[provider].takesGrammar;
}

async function connect({ provider, url, model }: Choice): Promise<Model> {
  if (provider !== "in-page") return SERVERS[provider].connect({ url, model, key: keyFor(url) });
  const { inPage } = await import("../../models/in-page.ts");
  return inPage(weightsFile.value ?? model, (share) => (loading.value = share));
}

export type Asked = Pick<Round, "label" | "question" | "request" | "base">;

export interface Played {
  /** Null if the round failed or was stopped. The text so far stays in the draft. */
  readonly reply: Reply | null;
  readonly update: (fields: Partial<Round>) => void;
}

function addRound(asked: Asked): Played["update"] {
  let round: Round = {
    ...asked,
    draft: draft.value,
    hasText: false,
    state: "waiting",
    findings: [],
    troubles: [],
  };
  allRounds.value = [...allRounds.value, round];
  return (fields) => {
    const last = round;
    round = { ...last, ...fields };
    allRounds.value = allRounds.value.map((each) => (each === last ? round : each));
  };
}

export async function play(
  choice: Choice,
  asked: Asked,
  fields: Partial<Draft>,
  signal: AbortSignal,
): Promise<Played> {
  const update = addRound(asked);
  const filter = newId();
  const reply: Reply = { text: "", finish: "cut" };
  let hasBegun = false;

  async function receive(piece: string | null): Promise<void> {
    const { text, restart } = await call("filter_reasoning", [filter, piece], { signal });
    reply.text = (restart ? "" : reply.text) + text;
    // The text on show is not given up until there is something to put in its place.
    if (!hasBegun && !reply.text) return update({ state: "thinking" });
    if (hasBegun) revise({ text: asked.base + reply.text });
    else beginArriving({ ...fields, text: asked.base + reply.text });
    hasBegun = true;
    update({ state: "writing", draft: draft.value, hasText: true });
  }

  // At once: a model in the page notices only between two batches.
  const onStop = () => update({ state: "stopped" });
  signal.addEventListener("abort", onStop);
  try {
    for await (const piece of (await connect(choice))(asked.request, signal)) {
      signal.throwIfAborted();
      if ("text" in piece) await receive(piece.text);
      else if ("finish" in piece) reply.finish = piece.finish;
      else if (!hasBegun) update({ state: "thinking" });
    }
    await receive(null);
    const problems = await call("reply_problems", [asked.request, reply], { signal });
    const messages = problems.map(worded);
    if (!hasBegun && reply.finish === "stop") messages.push("The model's reply was empty.");
    const hasFailed = reply.finish === "cut" || !hasBegun;
    const troubles = messages.map((message) => ({ message, fixes: [] }));
    update({ state: hasFailed ? "failed" : "checking", troubles });
    return { reply: hasFailed ? null : reply, update };
  } catch (error) {
    void call("filter_reasoning", [filter, null]);
    if (!signal.aborted)
      update({ state: "failed", troubles: [await explain(error, keyFor(choice.url))] });
    return { reply: null, update };
  } finally {
    signal.removeEventListener("abort", onStop);
  }
}
