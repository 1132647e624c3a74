import type { ComponentChildren } from "preact";
import { useFigureOffer } from "../export/offers.ts";

type Props = {
  /** Its name in the export menu. */
  name: string;
  /** What it shows, for a reader who cannot see it. */
  alt: string;
  width: number;
  height: number;
  children: ComponentChildren;
};

export function Figure({ name, alt, width, height, children }: Props) {
  return (
    <svg
      ref={useFigureOffer(name)}
      class="qv-figure"
      role="img"
      aria-label={alt}
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
    >
      {children}
    </svg>
  );
}
