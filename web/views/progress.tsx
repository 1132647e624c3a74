/** What stands in a view's place until its value is there. */

import type { ViewState } from "../generated/answer.ts";
import { capitalised, spoken } from "./parts/format.ts";
import { useSession } from "./parts/session.ts";

export function Pending({ view }: { view: ViewState }) {
  const awaited = view.line === null ? "its line" : "a statement that it names";
  return <p class="qv-placeholder qv-waiting">Waiting for {awaited}…</p>;
}

export function Running({ view: { job, name } }: { view: ViewState }) {
  const session = useSession();
  const progress = job ? session.progress.value.get(job) : undefined;
  if (job && session.held.value.has(job)) {
    return (
      <div class="qv-placeholder">
        <p>This is heavy work, and it has not been started.</p>
        <button type="button" class="primary" onClick={() => session.allow()}>
          Run it
        </button>
      </div>
    );
  }
  if (!job || !progress) return <p class="qv-placeholder qv-waiting">Computing…</p>;
  const { stage, fraction } = progress;
  return (
    <div class="qv-placeholder">
      <div>
        <p class={fraction === null ? "qv-waiting" : undefined}>
          {capitalised(spoken(stage))}… {fraction !== null && `${Math.floor(100 * fraction)}%`}
        </p>
        <progress aria-label={`Progress of ${name}`} value={fraction ?? 0} />
      </div>
      <button type="button" onClick={() => session.cancel(job)}>
        Cancel
      </button>
    </div>
  );
}
