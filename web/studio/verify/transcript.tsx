/** A transcript's outcome and, only once it is verified, what it holds. */

import { useEffect, useRef } from "preact/hooks";
import { keyring } from "../../engine/index.ts";
import type { Transcript, TranscriptVerification } from "../../generated/writer.ts";
import { drawSolution } from "../answer.ts";
import { begin, draft, editedOrigin } from "../draft.ts";
import { AttemptResult, TaskText } from "../tasks/result.tsx";
import { taskText } from "../tasks/task.ts";
import { verifyTranscript } from "../tasks/transcript.ts";
import { useWork } from "../tasks/work.tsx";
import { Banner } from "./banner.tsx";

function Attempts({ transcript: { request, result } }: { transcript: Transcript }) {
  const task = taskText(request.task);
  const program = result.attempts.at(-1)?.program ?? "";
  useEffect(() => void drawSolution(task, program), [task, program]);
  const title = request.task.title ?? "";
  return (
    <section class="card task stack" aria-label="Attempts">
      <TaskText task={request.task} />
      {result.attempts.map((attempt, index) => (
        <div key={index} class="attempt stack">
          <AttemptResult attempt={attempt} prefix={`Attempt ${index + 1}: `} />
          <details open={index === result.attempts.length - 1}>
            <summary>Program</summary>
            <pre>{attempt.program ?? attempt.reply.text}</pre>
          </details>
        </div>
      ))}
      <div class="row end">
        <button
          type="button"
          onClick={() => begin({ task, title, text: program, origin: editedOrigin(draft.value) })}
        >
          Work on this program
        </button>
      </div>
    </section>
  );
}

export function TranscriptReport({ text }: { text: string }) {
  const { run, status, isRunning, result } = useWork<TranscriptVerification>();
  // Its checks may be heavy, so a link's transcript waits to be asked.
  const mayRun = useRef(draft.peek().origin !== "link");
  function verify(): void {
    mayRun.current = true;
    void run((options) => verifyTranscript(text, options));
  }
  const verdict = result?.transcript?.result.verdict;
  useEffect(() => void (mayRun.current && verify()), [JSON.stringify(keyring.value)]);
  return (
    <>
      {isRunning || result ? (
        <Banner
          verification={result ?? null}
          badge={verdict && !verdict.holds ? "but the task is not solved" : undefined}
        />
      ) : (
        <p class="strip" data-tone="neutral">
          <span>This transcript has not been checked. That runs each of its programs again.</span>
          <button type="button" class="primary" onClick={verify}>
            Verify
          </button>
        </p>
      )}
      {status}
      {result?.transcript && <Attempts transcript={result.transcript} />}
    </>
  );
}
