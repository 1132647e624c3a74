import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The advance of a character in a figure's 12-pixel monospace text. */
export const CHARACTER = 7.25;

/** Follows an element's width, so that a figure is drawn to size and its text is never scaled. */
export function useWidth() {
  const measured = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(320);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      // A hidden pane has no width; what was drawn in it is kept.
      if (entry?.contentRect.width) setWidth(Math.floor(entry.contentRect.width));
    });
    if (measured.current) observer.observe(measured.current);
    return () => observer.disconnect();
  }, []);
  return [measured, width] as const;
}
