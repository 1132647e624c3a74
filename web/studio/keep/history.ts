/** Every draft that holds the user's own text, in IndexedDB, shared by all tabs. */

import { signal } from "@preact/signals";
import { createStore, del, get, update, values } from "idb-keyval";
import { type Draft, newId } from "../draft.ts";

const ENTRY_FORMAT = "quantum-studio.draft/1";
const EXPORT_FORMAT = "quantum-studio.history/1";

export interface Entry extends Draft {
  readonly format: typeof ENTRY_FORMAT;
  /** Milliseconds since 1970. It grows with every write, so it is also the entry's version. */
  readonly updated: number;
}

const store = createStore("quantum-studio-history", "drafts");
const otherTabs = new BroadcastChannel("quantum-studio-history");

/** Counts the changes to the history, in any tab, so that a list of it can follow. */
export const changes = signal(0);
otherTabs.onmessage = () => changes.value++;

function announce(): void {
  changes.value++;
  otherTabs.postMessage(null);
}

function isEntry(value: Partial<Entry> | null | undefined): value is Entry {
  return (
    value?.format === ENTRY_FORMAT &&
    [value.id, value.title, value.origin, value.text].every((part) => typeof part === "string") &&
    (value.task === null || typeof value.task === "string") &&
    typeof value.updated === "number"
  );
}

/** The newest first. */
export async function entries(): Promise<Entry[]> {
  return (await values(store)).filter(isEntry).sort((a, b) => b.updated - a.updated);
}

export async function entry(id: string): Promise<Entry | null> {
  const found = await get(id, store);
  return isEntry(found) ? found : null;
}

/**
 * Write a draft over the version that this tab last saw, in one transaction.
 * Gives the new version, or null, with nothing written, if another tab got there first.
 */
export async function write(draft: Draft, seen: number): Promise<number | null> {
  const { id, title, origin, text, task } = draft;
  let updated: number | null = null;
  await update<Entry>(
    id,
    (present) => {
      if (present && present.updated !== seen) return present;
      updated = Math.max(Date.now(), seen + 1);
      return { format: ENTRY_FORMAT, id, title, origin, text, task, updated };
    },
    store,
  );
  announce();
  return updated;
}

export async function forget(id: string): Promise<void> {
  await del(id, store);
  announce();
}

export async function exportHistory(): Promise<string> {
  return `${JSON.stringify({ format: EXPORT_FORMAT, drafts: await entries() }, null, 2)}\n`;
}

/** Add the drafts that are not here yet, never replacing one. Gives their number. */
export async function importHistory(text: string): Promise<number> {
  const file = await new Response(text).json().catch(() => null);
  const drafts: unknown = file?.format === EXPORT_FORMAT && file.drafts;
  if (!Array.isArray(drafts) || !drafts.every(isEntry)) {
    throw new Error(`This file is not an exported history (${EXPORT_FORMAT}).`);
  }
  const here = new Set((await entries()).map(({ text }) => text));
  const added = drafts.filter(({ text }) => !here.has(text));
  for (const draft of added) {
    const id = newId();
    await update(id, () => ({ ...draft, id }), store);
  }
  announce();
  return added.length;
}
