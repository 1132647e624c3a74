import { signal } from "@preact/signals";
import type { Job } from "../generated/answer.ts";
import { resultOf } from "./call.ts";
import { withSpareWorker } from "./pool.ts";
import type { Command, Progress } from "./protocol.ts";

/** The work that an answer from a link may do unasked: about three seconds. */
const UNASKED_WORK = 3_000_000_000;

interface Owner {
  /** The job, unless it is no longer wanted. */
  job(key: string): Promise<Job | null>;
  send(command: Command): void;
  crashed(error: unknown): void;
}

/** One answer's jobs that are too long for the front worker. */
export class LongJobs {
  readonly progress = signal<ReadonlyMap<string, Progress>>(new Map());
  /** The jobs that wait for the user's consent. */
  readonly held = signal<ReadonlySet<string>>(new Set());
  /** What is left of the work that needs no consent; null where none is needed. */
  budget: number | null = null;

  readonly #started = new Map<string, AbortController>();

  constructor(private readonly owner: Owner) {}

  /** Starts those of `keys` that are new, and stops every job that is not among them. */
  keepOnly(keys: string[]): void {
    const wanted = new Set(keys);
    for (const key of this.#started.keys()) if (!wanted.has(key)) this.#stop(key);
    for (const key of wanted) if (!this.#started.has(key)) void this.#run(key);
  }

  cancel(key: string): void {
    this.#end(key, ["cancel", key, false]);
  }

  #stop(key: string): void {
    this.#started.get(key)?.abort();
    this.#started.delete(key);
    this.#show(key, null);
    const held = new Set(this.held.peek());
    if (held.delete(key)) this.held.value = held;
  }

  askFirst(shouldAsk: boolean): void {
    this.budget = shouldAsk ? UNASKED_WORK : null;
    if (shouldAsk) return;
    const held = this.held.peek();
    this.held.value = new Set();
    for (const key of held) void this.#run(key);
  }

  spend(work: number): void {
    if (this.budget !== null) this.budget = Math.max(0, this.budget - work);
  }

  async #run(key: string): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    this.#started.set(key, controller);
    // Once one job waits for consent the others do, or each could use up the budget in turn.
    const mustWait = () => this.budget === 0 || this.held.peek().size > 0;
    try {
      // The list that named it may be older than its outcome.
      const isWanted = (await this.owner.job(key)) !== null;
      if (signal.aborted) return;
      if (!isWanted) return this.#stop(key);
      if (mustWait()) return this.#hold(key);
      this.#show(key, { stage: "Waiting for a worker", fraction: null });
      const reply = await withSpareWorker(signal, async (python) => {
        if (mustWait()) return { state: "interrupted" } as const;
        const job = await this.owner.job(key);
        if (!job || signal.aborted) return null;
        this.#show(key, { stage: "Running", fraction: null });
        python.onProgress = (progress) => signal.aborted || this.#show(key, progress);
        const reply = await python.request("relay", [job], this.budget);
        // It may have run out of memory or met a fault, so another try gets a fresh worker.
        if (reply.state === "done" && reply.value.state === "unfinished") python.end();
        return reply;
      });
      if (signal.aborted) return;
      if (reply === null) return this.#stop(key);
      if (reply.state === "interrupted") {
        return this.budget === null ? await this.#run(key) : this.#hold(key);
      }
      if (reply.state === "out-of-memory") return this.#end(key, ["cancel", key, true]);
      const outcome = resultOf(reply);
      this.spend(outcome.spent);
      this.#end(key, ["deliver", outcome.text]);
    } catch (error) {
      if (signal.aborted) return;
      this.cancel(key);
      this.owner.crashed(error);
    }
  }

  #end(key: string, outcome: Command): void {
    this.owner.send(outcome);
    this.#stop(key);
  }

  #hold(key: string): void {
    this.#show(key, null);
    this.held.value = new Set(this.held.peek()).add(key);
  }

  #show(key: string, progress: Progress | null): void {
    const shown = new Map(this.progress.peek());
    if (progress) shown.set(key, progress);
    else if (!shown.delete(key)) return;
    this.progress.value = shown;
  }
}
