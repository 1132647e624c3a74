/** Saves the draft as it changes, and brings it back after a reload. */

import { effect, signal } from "@preact/signals";
import { type Draft, draft, newId, revise, show } from "../draft.ts";
import { messageOf, notice } from "../notices.ts";
import { type Entry, entries, entry, write } from "./history.ts";
import { recall, remember } from "./preferences.ts";

/** Each tab remembers its own draft, so two tabs do not swap theirs on a reload. */
const TAB_DRAFT = "quantum-studio.draft";

/** What this tab last read or wrote of each draft. */
const known = new Map<string, Draft & { updated: number }>();
const waiting = new Map<string, Draft>();
let flushing: Promise<void> | null = null;

export const saving = signal<"saved" | "saving" | "failed">("saved");

async function store(next: Draft): Promise<void> {
  const last = known.get(next.id);
  if (last?.text === next.text && last.title === next.title) return;
  const updated = await write(next, last?.updated ?? 0);
  if (updated !== null) {
    known.set(next.id, { ...next, updated });
    return;
  }
  const id = newId();
  const latest = waiting.get(next.id) ?? next;
  waiting.delete(next.id);
  waiting.set(id, { ...latest, id });
  if (draft.peek().id === next.id) revise({ id });
  notice.value = {
    tone: "warn",
    text: "Another tab changed this draft, so yours continues as a copy. Both are in History.",
  };
}

async function flush(): Promise<void> {
  try {
    // A map's iterator also visits what is added while a write is under way.
    for (const [id, next] of waiting) {
      waiting.delete(id);
      await store(next);
    }
    saving.value = "saved";
  } catch (error) {
    saving.value = "failed";
    notice.value = {
      tone: "bad",
      text: `This browser could not keep your text (${messageOf(error)}). Save it as a file.`,
    };
  }
  flushing = null;
}

/** Resolves to whether everything typed so far is safely stored. */
export async function saved(): Promise<boolean> {
  await flushing;
  return saving.value === "saved";
}

export function resume(found: Entry): void {
  known.set(found.id, found);
  show(found);
}

/** This tab's last draft or, in a new tab, the newest of all. */
export async function lastDraft(): Promise<Entry | null> {
  const id = recall(TAB_DRAFT, "sessionStorage");
  return id === null ? ((await entries())[0] ?? null) : entry(id);
}

export function startAutosave(): void {
  const blank = draft.peek();
  effect(() => {
    const current = draft.value;
    if (current !== blank) remember(TAB_DRAFT, current.id, "sessionStorage");
    if (current.origin === "example" || (current.task === null && !/\S/.test(current.text))) return;
    waiting.set(current.id, current);
    saving.value = "saving";
    flushing ??= flush();
  });
  addEventListener("beforeunload", (event) => {
    if (saving.value === "failed") event.preventDefault();
  });
}
