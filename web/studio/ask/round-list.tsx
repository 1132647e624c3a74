/** The rounds so far: what was asked, how it went, and what the engine sent back. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../views/parts/format.ts";
import { draft, show } from "../draft.ts";
import { resume } from "../keep/autosave.ts";
import { entry } from "../keep/history.ts";
import { isBusy, withModel } from "./actions.ts";
import { retry } from "./conversation.ts";
import { loading, type Round, rounds } from "./rounds.ts";

const STATES: Record<Exclude<Round["state"], "done">, readonly [string, string]> = {
  waiting: ["neutral", "waiting…"],
  thinking: ["neutral", "thinking…"],
  writing: ["neutral", "writing…"],
  checking: ["neutral", "checking…"],
  unchecked: ["neutral", "not checked"],
  stopped: ["warn", "stopped"],
  failed: ["bad", "failed"],
};

function stateOf({ state, findings }: Round): readonly [string, string] {
  if (state !== "done") return STATES[state];
  return findings.length ? ["bad", counted(findings.length, "problem")] : ["good", "no errors"];
}

/** The kept draft, since the user may have edited it after the round. */
async function turnTo(round: Round): Promise<void> {
  const kept = await entry(round.draft.id).catch(() => null);
  if (kept) resume(kept);
  else show(round.draft);
}

function Row({ round }: { round: Round }) {
  const [tone, state] = stateOf(round);
  return (
    <li>
      <button
        type="button"
        class="round"
        aria-current={round.hasText && round.draft.id === draft.value.id}
        disabled={isBusy.value || !round.hasText}
        onClick={() => turnTo(round)}
      >
        <strong>{round.label}</strong>
        <span>{round.question}</span>
        <span class="badge" data-tone={tone}>
          {state}
        </span>
      </button>
      {round.findings.length > 0 && (
        <details>
          <summary>What the engine found</summary>
          <pre>{round.findings.join("\n")}</pre>
        </details>
      )}
      {round.troubles.map(({ message, fixes }) => (
        <div
          key={message}
          class="trouble"
          role="alert"
          data-tone={round.state === "failed" ? "bad" : "warn"}
        >
          {message}
          <ul class="advice">
            {fixes.map((fix) => (
              <li key={fix}>{fix}</li>
            ))}
          </ul>
        </div>
      ))}
    </li>
  );
}

function Loading() {
  const share = loading.value;
  if (share === null) return null;
  return (
    <label class="row loading">
      {share < 1 ? `Downloading the model, ${Math.floor(share * 100)}%` : "Loading the model"}
      <progress class="grow" value={share} />
    </label>
  );
}

export function RoundList() {
  const list = useRef<HTMLOListElement>(null);
  const last = rounds.value.at(-1);
  useLayoutEffect(() => {
    list.current?.scrollTo({ top: (list.current.lastElementChild as HTMLElement)?.offsetTop });
  }, [rounds.value.length, last?.state]);
  return (
    <div class="rounds">
      <ol ref={list} aria-label="Rounds">
        {rounds.value.map((round, index) => (
          <Row key={index} round={round} />
        ))}
      </ol>
      <Loading />
      {!isBusy.value && last?.label !== "Attempt" && (
        <button type="button" class="fix" onClick={() => withModel(retry)}>
          Retry
        </button>
      )}
    </div>
  );
}
