/** The rounds of the present conversation with a model. Each has a draft of its own. */

import { computed, signal } from "@preact/signals";
import type { ModelRequest } from "../../generated/writer.ts";
import { type Draft, draft } from "../draft.ts";
import type { Trouble } from "./failures.ts";

export interface Round {
  readonly label: "Question" | "Follow-up" | "Repair" | "Attempt";
  readonly question: string;
  readonly request: ModelRequest;
  /** The text that the reply is added to. */
  readonly base: string;
  /** The draft that it wrote; until its first text arrives, the one that it was asked from. */
  readonly draft: Draft;
  readonly hasText: boolean;
  readonly state:
    | "waiting"
    | "thinking"
    | "writing"
    | "checking"
    | "unchecked"
    | "done"
    | "stopped"
    | "failed";
  /** The errors and failed verdicts in what it wrote. */
  readonly findings: readonly string[];
  readonly troubles: readonly Trouble[];
}

export const allRounds = signal<readonly Round[]>([]);

/** A conversation is over once the user has turned to a draft that is no part of it. */
export const rounds = computed(() =>
  allRounds.value.some((round) => round.draft.id === draft.value.id) ? allRounds.value : [],
);

/** How much of an in-page model has been downloaded, while it is being loaded. */
export const loading = signal<number | null>(null);
