/** Small settings. A browser may forbid storage altogether, and the Studio must still run. */

import { effect, type Signal, signal } from "@preact/signals";

type Lifetime = "localStorage" | "sessionStorage";

export function recall(name: string, where: Lifetime = "localStorage"): string | null {
  try {
    return window[where].getItem(name);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string, where: Lifetime = "localStorage"): void {
  try {
    window[where].setItem(name, value);
  } catch (error) {
    console.warn(`${name} lasts only as long as this page.`, error);
  }
}

/** What is typed into a form, kept for this tab so that a reload or an update does not lose it. */
export function typedSignal<Value>(name: string, initial: Value): Signal<Value> {
  const item = `quantum-studio.${name}/1`;
  const typed = signal<Value>(JSON.parse(recall(item, "sessionStorage") ?? "null") ?? initial);
  effect(() => remember(item, JSON.stringify(typed.value), "sessionStorage"));
  return typed;
}
