/** The workers for long jobs. Each is started when needed, and ended to cancel its job. */
import { Python } from "./python.ts";

/** Two, so that one very long job does not hold up the next; more would not fit in memory. */
const WORKERS = 2;
const IDLE_MS = 30_000;
/** WebAssembly never gives memory back, so a worker that has grown past this is not kept. */
const KEPT_BYTES = 256 * 2 ** 20;

const idle = new Map<Python, ReturnType<typeof setTimeout>>();
const waiting = new Set<() => void>();
let busy = 0;

/** Lends a worker to `task` once one is free. Aborting ends the worker. */
export async function withSpareWorker<T>(
  signal: AbortSignal | undefined,
  task: (python: Python) => Promise<T>,
): Promise<T> {
  await takeTurn(signal);
  const python = takeIdle() ?? new Python();
  const end = () => python.end();
  signal?.addEventListener("abort", end);
  try {
    signal?.throwIfAborted();
    return await task(python);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", end);
    release(python);
  }
}

function takeTurn(signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const go = () => {
      waiting.delete(go);
      signal?.removeEventListener("abort", leave);
      busy++;
      resolve();
    };
    const leave = () => {
      waiting.delete(go);
      reject(signal?.reason);
    };
    if (busy < WORKERS) return go();
    waiting.add(go);
    signal?.addEventListener("abort", leave);
  });
}

function takeIdle(): Python | undefined {
  for (const [python, timer] of idle) {
    clearTimeout(timer);
    idle.delete(python);
    if (!python.isLost) return python;
  }
  return undefined;
}

function release(python: Python): void {
  python.onProgress = undefined;
  const end = () => {
    idle.delete(python);
    python.end();
  };
  if (python.isLost || python.memory > KEPT_BYTES) end();
  else idle.set(python, setTimeout(end, IDLE_MS));
  busy--;
  const [next] = waiting;
  next?.();
}
