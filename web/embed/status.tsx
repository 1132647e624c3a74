import { engineStatus, type Session, startEngine } from "../engine/index.ts";

/** What the Studio says around an answer, for a page that has nothing of the Studio's. */
export function Status({ session }: { session: Session }) {
  const { phase, progress, error } = engineStatus.value;
  return (
    <div class="embed-status" role="status">
      {phase === "failed" && <Offer text={error} action="Try again" onClick={startEngine} />}
      {(phase === "downloading" || phase === "starting") && (
        <label>
          Starting the engine <progress value={phase === "starting" ? undefined : progress} />
        </label>
      )}
      {session.failure.value && <p>{session.failure.value}</p>}
      {session.needsConsent.value && (
        <Offer
          text="This answer needs heavy work."
          action="Run it"
          onClick={() => session.allow()}
        />
      )}
    </div>
  );
}

function Offer(props: { text: string | null; action: string; onClick: () => void }) {
  return (
    <p>
      {props.text}{" "}
      <button type="button" class="button" onClick={props.onClick}>
        {props.action}
      </button>
    </p>
  );
}
