/** The front worker, which reads every answer and does the short jobs. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { downloaded } from "./download.ts";
import { Python } from "./python.ts";

/** About a tenth of a second of counted work. Anything longer goes to another worker. */
export const SHORT_WORK = 100_000_000;

export interface EngineStatus {
  phase: "downloading" | "starting" | "ready" | "failed";
  /** How much has been downloaded, from 0 to 1. */
  progress: number;
  /** Why it failed. `startEngine` tries again. */
  error: string | null;
}

const isReady = signal(false);
const error = signal<string | null>(null);
let current: Python | undefined;

export const engineStatus: ReadonlySignal<EngineStatus> = computed(() => {
  const progress = downloaded.value;
  if (error.value !== null) return { phase: "failed", progress, error: error.value };
  const phase = isReady.value ? "ready" : progress < 1 ? "downloading" : "starting";
  return { phase, progress, error: null };
});

/** Starts the engine, if it is not running. Any use of it does so too. */
export function startEngine(): void {
  if (current && !current.isLost) return;
  current = new Python();
  show("loading");
  current.started.then(
    () => show("ready"),
    (failure: Error) => show("failed", `The engine could not start: ${failure.message}.`),
  );
}

function show(state: "loading" | "ready" | "failed", message: string | null = null): void {
  document.documentElement.dataset.engine = state;
  isReady.value = state === "ready";
  error.value = message;
}

/** The running front worker. After a failed start this waits for a start that succeeds. */
export function front(): Promise<Python> {
  if (error.peek() === null) startEngine();
  if (isReady.peek()) return Promise.resolve(current as Python);
  return new Promise((resolve) => {
    const stop = isReady.subscribe((ready) => {
      if (!ready) return;
      stop();
      resolve(current as Python);
    });
  });
}
