import { useMemo } from "preact/hooks";
import type { Part } from "./drawing.tsx";
import { middle } from "./geometry.ts";

const ACROSS = 240;
const DOWN = 20;

type Props = Part & { goTo: (x: number, y: number) => void };

/** Where a large circuit has gates and which part of it is in sight. Pressing it goes there. */
export function Overview({ value, geometry, box, goTo }: Props) {
  const { columns, wires } = geometry;
  const [xScale, yScale] = [ACROSS / columns.size, DOWN / wires.size];
  const cells = useMemo(() => {
    const filled = new Set<number>();
    for (const { column, targets } of value.symbols) {
      const x = Math.floor(middle(columns, column) * xScale);
      for (const wire of targets) filled.add(x * DOWN + Math.floor(middle(wires, wire) * yScale));
    }
    return [...filled].map((cell) => `M${Math.floor(cell / DOWN)} ${cell % DOWN}h1v1h-1z`).join("");
  }, [value, columns, wires, xScale, yScale]);

  function point(event: PointerEvent & { currentTarget: SVGSVGElement }) {
    const map = event.currentTarget;
    if (event.type === "pointerdown") map.setPointerCapture(event.pointerId);
    if (!map.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = map.getBoundingClientRect();
    goTo(
      ((event.clientX - left) / width) * columns.size,
      ((event.clientY - top) / height) * wires.size,
    );
  }

  return (
    <svg
      class="qv-overview"
      viewBox={`0 0 ${ACROSS} ${DOWN}`}
      preserveAspectRatio="none"
      aria-hidden="true"
      onPointerDown={point}
      onPointerMove={point}
    >
      <path d={cells} />
      <rect
        x={box.left * xScale}
        y={box.top * yScale}
        width={Math.max(2, (box.right - box.left) * xScale)}
        height={Math.max(2, (box.bottom - box.top) * yScale)}
      />
    </svg>
  );
}
