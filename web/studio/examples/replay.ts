/** Replays an example as a model would stream it. The text is recorded; every number is computed. */

import { batch } from "@preact/signals";
import { arrival, beginArriving, draft, revise, startWriting, writing } from "../draft.ts";
import { editorHost } from "../editor/view.ts";
import { notice } from "../notices.ts";

const TICK_MS = 24;
/** A long example is replayed in larger steps, so that none takes more than a few seconds. */
const MOST_TICKS = 140;
const TOKEN = /\s*(?:\w{1,8}|[^\w\s]{1,3})|\s+/gu;

let complete: (() => void) | null = null;

export const skipReplay = (): void => complete?.();

export function replay({ title, text }: { title: string; text: string }): void {
  const stopped = startWriting();
  notice.value = null;
  beginArriving({ title, origin: "example" });
  const tokens = text.match(TOKEN) ?? [];
  const step = Math.ceil(tokens.length / MOST_TICKS);
  const timer = setInterval(() => {
    // Text must not move under a caret, or between a selection and what replaces it.
    if (document.activeElement === editorHost) return;
    revise({ text: draft.value.text + tokens.splice(0, step).join("") });
    if (tokens.length === 0) skipReplay();
  }, TICK_MS);
  const end = () => {
    clearInterval(timer);
    complete = null;
  };
  stopped.addEventListener("abort", end);
  complete = () => {
    end();
    revise({ text });
    batch(() => {
      arrival.value = "complete";
      writing.value = null;
    });
  };
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) complete();
}
