/** Which model the user asks. Keys stay in memory unless the user asks to keep one. */

import { computed, signal } from "@preact/signals";
import type { Provider } from "../../models/providers.ts";
import { recall, remember } from "../keep/preferences.ts";

const STORED = "quantum-studio.model/1";

export interface Choice {
  readonly provider: Provider;
  readonly url: string;
  /** The server's name for it or, in the page, a Hugging Face name. */
  readonly model: string;
}

interface Stored {
  readonly choice: Choice | null;
  /** By the address that each was entered for. */
  readonly keys: Record<string, string>;
}

function stored(): Stored {
  return { choice: null, keys: {}, ...JSON.parse(recall(STORED) ?? "{}") };
}

export const choice = signal(stored().choice);

/** A GGUF file, which stands in for the Hugging Face name until the page is closed. */
export const weightsFile = signal<File | null>(null);

const keysInMemory = new Map<string, string>();

export const isKept = (url: string): boolean => Object.hasOwn(stored().keys, url);

export function keyFor(url: string): string {
  return keysInMemory.get(url) ?? (isKept(url) ? (stored().keys[url] ?? "") : "");
}

export function choose(next: Choice, key: string, keep: boolean): void {
  choice.value = next;
  keysInMemory.set(next.url, key);
  const { [next.url]: _, ...keys } = stored().keys;
  if (keep && key) keys[next.url] = key;
  remember(STORED, JSON.stringify({ choice: next, keys } satisfies Stored));
}

export const modelName = computed(() => {
  if (!choice.value) return null;
  const { provider, model } = choice.value;
  return (provider === "in-page" && weightsFile.value?.name) || model || provider;
});
