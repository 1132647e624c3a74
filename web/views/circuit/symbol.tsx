import type { CircuitSymbol } from "../../generated/circuit.ts";
import { detailOf, GATE, type Geometry, labelOf, middle, spanOf, widthOf } from "./geometry.ts";

const HALF = GATE / 2;
const MOST_PORTS = 6;

const ring = (y: number, r: number) =>
  `M${-r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const each = (ys: number[], shape: (y: number) => string) => ys.map(shape).join("");

type Place = { symbol: CircuitSymbol; ys: number[]; top: number; bottom: number };

function Block({ symbol, ys, top, bottom }: Place) {
  const half = Math.ceil(widthOf(symbol) / 2);
  const detail = detailOf(symbol);
  const y = (top + bottom) / 2 - (detail ? 6 : 0);
  const isWide = ys.length > 1;
  return (
    <>
      <rect
        class={`qv-block qv-${symbol.kind}`}
        x={-half}
        y={top - HALF}
        width={2 * half}
        height={bottom - top + GATE}
        rx={4}
      />
      {/* A block also covers wires that it does not act on: studs mark those that it does. */}
      {isWide && (
        <path class="qv-stud" d={each(ys, (at) => `M${-half - 2} ${at}h4M${half - 2} ${at}h4`)} />
      )}
      {isWide &&
        symbol.kind === "gate" &&
        ys.slice(0, MOST_PORTS).map((at, operand) => (
          <text key={at} class="qv-detail" x={7 - half} y={at + 3.5}>
            {operand}
          </text>
        ))}
      {symbol.kind === "measure" ? (
        <path class="qv-gauge" d={`M-8 ${y + 5}a8 8 0 0 1 16 0M0 ${y + 5}l5.5 -10`} />
      ) : (
        <text class="qv-label" y={y + 4.5}>
          {labelOf(symbol)}
        </text>
      )}
      {detail && (
        <text class="qv-detail" y={y + 16.5}>
          {detail}
        </text>
      )}
    </>
  );
}

function Targets(place: Place) {
  const { symbol, ys } = place;
  switch (symbol.kind) {
    case "not":
      return <path class="qv-ring" d={each(ys, (y) => `${ring(y, 9)}h18M0 ${y - 9}v18`)} />;
    case "dot":
      return <path class="qv-dot" d={each(ys, (y) => ring(y, 4.5))} />;
    case "swap":
      return <path class="qv-link" d={each(ys, (y) => `M-6 ${y - 6}l12 12m0 -12l-12 12`)} />;
    case "barrier":
      return <path class="qv-barrier" d={each(ys, (y) => `M0 ${y - HALF - 2}v${GATE + 6}`)} />;
    default:
      return <Block {...place} />;
  }
}

type Props = { symbol: CircuitSymbol; geometry: Geometry; isAhead: boolean };

export function SymbolDrawing({ symbol, geometry, isAhead }: Props) {
  const { targets, controls, open_controls, kind } = symbol;
  const y = (wire: number) => middle(geometry.wires, wire);
  const [top, bottom] = spanOf(targets).map(y) as [number, number];
  const [first, last] = spanOf(targets, controls, open_controls).map(y) as [number, number];
  const isLinked = controls || open_controls || kind === "swap";
  return (
    <g
      class={isAhead ? "qv-ahead" : undefined}
      data-line={symbol.line}
      transform={`translate(${middle(geometry.columns, symbol.column)} 0)`}
    >
      {isLinked && (
        <rect class="qv-target" x={-9} y={first - 9} width={18} height={last - first + 18} />
      )}
      {isLinked && <path class="qv-link" d={`M0 ${first}V${last}`} />}
      <Targets symbol={symbol} ys={targets.map(y)} top={top} bottom={bottom} />
      {controls && <path class="qv-dot" d={each(controls.map(y), (at) => ring(at, 4.5))} />}
      {open_controls && (
        <path class="qv-ring" d={each(open_controls.map(y), (at) => ring(at, 4.5))} />
      )}
    </g>
  );
}
