import { useEffect, useRef, useState } from "preact/hooks";
import type { ViewState } from "../generated/answer.ts";

/** What one frame may put on the page, in placeholders. A view with a value counts for several. */
const A_FRAME = 48;
const A_VALUE = 8;

/**
 * The views to draw now, by a key that outlasts edits. Where many have changed at once, they are
 * let through a few a frame, so that no one task is long.
 */
export function usePaced(views: readonly ViewState[]): Map<string, ViewState> {
  const shown = useRef(new Map<string, ViewState>());
  const [, nextFrame] = useState({});
  const now = new Map<string, ViewState>();
  const listed = new Map<string, number>();
  let room = A_FRAME;
  for (const view of views) {
    // A root may list a view twice.
    const times = (listed.get(view.name) ?? 0) + 1;
    listed.set(view.name, times);
    const key = `${view.name} ${times}`;
    const before = shown.current.get(key);
    if (before !== view) room -= view.value === null ? 1 : A_VALUE;
    const paced = room >= 0 ? view : before;
    if (paced) now.set(key, paced);
  }
  shown.current = now;
  useEffect(() => {
    if (room < 0) nextFrame({});
  });
  return now;
}
