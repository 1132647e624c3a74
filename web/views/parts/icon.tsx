/** Strokes on a grid of 16. */
const PATHS = {
  download: "M8 2.5v7.5M5 7.2l3 3 3-3M3 13.2h10",
  good: "M3.8 8.4l2.8 2.8 5.6-6",
  bad: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  warn: "M8 3.8v5M8 12v.1",
  neutral: "M4.5 8h7",
  lock: "M4 7.5h8v5.5H4zM5.7 7.5V5.3a2.3 2.3 0 0 1 4.6 0v2.2",
  first: "M4 3.5v9M12 3.5L7.5 8l4.5 4.5",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  step: "M4 3.8v8.4L10 8zM12.3 3.8v8.4",
  play: "M5 3.2v9.6L12.5 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="qv-icon" viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
