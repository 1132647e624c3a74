"""A laid-out circuit drawn in characters, for a terminal."""

from collections.abc import Iterator
from itertools import accumulate

from quantum_studio.circuit.layout_values import CircuitFrame, CircuitSymbol, CircuitValue

_SIGNS = {"not": "⊕", "dot": "●", "swap": "×", "barrier": "░"}
_LONGEST_LABEL = 24
_MOST_WIRES = 40
_MOST_BANDS = 8
_MOST_COLUMNS = 400

_Cells = dict[int, str]
"""A column's text by row. Wire `w` is row `2w + 1`; the rows between carry links."""


def draw(value: CircuitValue, width: int = 100) -> list[str]:
    """Lines of about `width` characters. A long circuit folds into bands; a huge one is cut."""
    wires = [_cut(name) for name in value["wires"][:_MOST_WIRES]]
    margin = max(map(len, wires), default=0)
    columns = _columns(value)
    widths = [2 + max(map(len, cells.values()), default=0) for cells in columns]
    lines: list[str] = []
    end = 0
    for _ in range(_MOST_BANDS):
        start, room = end, width - margin - 2
        end += max(1, sum(total <= room for total in accumulate(widths[start:])))
        lines += _band(wires, margin, list(zip(columns[start:end], widths[start:end], strict=True)))
        if end >= len(columns):
            break
        lines.append("")
    if end < value["columns"] or len(wires) < len(value["wires"]) or value["omitted"]:
        lines.append(f"Only the start is drawn of {value['summary']}.")
    return lines


def _columns(value: CircuitValue) -> list[_Cells]:
    """The columns to print: each of the layout's, between its frames' brackets."""
    count = min(value["columns"], _MOST_COLUMNS)
    own: list[_Cells] = [{} for _ in range(count)]
    for symbol in value["symbols"]:
        if symbol["column"] < count:
            own[symbol["column"]].update(_symbol(symbol))
    opening: list[list[_Cells]] = [[] for _ in own]
    closing: list[list[_Cells]] = [[] for _ in own]
    for frame in sorted(value["frames"], key=lambda frame: frame["height"]):
        first, last = frame["columns"]
        if first < count:
            opening[first].insert(0, _bracket(frame, f"⟦{_cut(frame['label'])}:", "⟦"))
        if last < count:
            closing[last].append(_bracket(frame, "⟧", "⟧"))
    every = (cells for at in range(count) for cells in (*opening[at], own[at], *closing[at]))
    return [cells for cells in every if cells]


def _rows(top: int, bottom: int) -> range:
    return range(2 * top + 1, min(2 * bottom + 2, 2 * _MOST_WIRES))


def _bracket(frame: CircuitFrame, heading: str, sign: str) -> _Cells:
    rows = _rows(*frame["wires"])
    return {row: (sign if row > rows[0] else heading).ljust(len(heading), "\0") for row in rows}


def _symbol(symbol: CircuitSymbol) -> _Cells:
    kind, detail = symbol["kind"], symbol.get("detail")
    text = _cut(symbol["label"])
    if detail:
        text += f"→{_cut(detail)}" if kind == "measure" else f"({_cut(detail)})"
    signs = dict.fromkeys(symbol["targets"], _SIGNS.get(kind) or f"┤{text}├")
    signs |= dict.fromkeys(symbol.get("controls", ()), "●")
    signs |= dict.fromkeys(symbol.get("open_controls", ()), "○")
    links = "░─" if kind == "barrier" else "│┼"
    rows = _rows(min(signs), max(signs))
    return {row: signs.get(row // 2, links[1]) if row % 2 else links[0] for row in rows}


def _band(wires: list[str], margin: int, columns: list[tuple[_Cells, int]]) -> Iterator[str]:
    for row in range(1, 2 * len(wires)):
        name, fill = (wires[row // 2], "─") if row % 2 else ("", " ")
        texts = (cells.get(row, "").center(width, fill) for cells, width in columns)
        yield f"{name:>{margin}} {fill}{''.join(texts)}".replace("\0", fill).rstrip()


def _cut(text: str) -> str:
    """A program's own text, short and with nothing that a terminal would obey."""
    text = text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)
