/** The page: what the user writes on one side, what the engine makes of it on the other. */

import { applyUpdate, updateReady } from "../engine/updates.ts";
import { AskBox } from "./ask/box.tsx";
import { Dialog } from "./dialog.tsx";
import { draft } from "./draft.ts";
import { EditorPane } from "./editor/pane.tsx";
import { Icon } from "./icon.tsx";
import { saved } from "./keep/autosave.ts";
import { lazy } from "./lazy.tsx";
import { notice } from "./notices.ts";
import { Stage } from "./stage.tsx";
import { Toolbar } from "./toolbar.tsx";

const TaskPanel = lazy(async () => (await import("./tasks/panel.tsx")).TaskPanel);

async function update(): Promise<void> {
  if (await saved()) return applyUpdate();
  notice.value = {
    tone: "warn",
    text: "This browser could not keep your text, so the update waits. Save the text as a file.",
  };
}

function Notices() {
  const current = notice.value;
  return (
    <div class="notices" role="status">
      {updateReady.value && (
        <p class="strip" data-tone="neutral">
          <span>A new version of the Studio is ready. Your text is kept.</span>
          <button type="button" onClick={update}>
            Update now
          </button>
        </p>
      )}
      {current && (
        <p class="strip" data-tone={current.tone}>
          <span>{current.text}</span>
          <button
            type="button"
            class="quiet"
            aria-label="Dismiss"
            onClick={() => (notice.value = null)}
          >
            <Icon name="close" />
          </button>
        </p>
      )}
    </div>
  );
}

function Brief() {
  const { task } = draft.value;
  return task === null ? <AskBox /> : <TaskPanel key={task} task={task} />;
}

export function App() {
  return (
    <>
      <Toolbar />
      <Notices />
      <main>
        <div class="desk">
          <Brief />
          <EditorPane />
        </div>
        <Stage />
      </main>
      <Dialog />
    </>
  );
}
