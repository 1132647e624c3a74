"""One circuit followed by the other's inverse: the identity, up to a phase, if they are equal."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from quantum_studio.analysis.inputs import Letters, undo
from quantum_studio.analysis.peephole import simplify
from quantum_studio.circuit.model import Gate
from quantum_studio.work import Work


class Miter(NamedTuple):
    gates: list[Gate]
    """On qubits 0, 1, 2 and so on. Those from the reference have line 0."""
    qubits: list[int]
    """The programs' qubits that those stand for; no gate is left on the others."""
    undone: int
    """How many first gates were the same in both, and so were left out."""
    slack: float
    sides: tuple[Sequence[Gate], Sequence[Gate]]
    """The two circuits as they were given, but for the gates that they share."""
    width: int

    def widen(self, letters: Letters) -> Letters:
        """An input to the miter as one to the programs."""
        wide = dict(zip(self.qubits, letters, strict=True))
        return [wide.get(qubit, "0") for qubit in range(self.width)]


def renumbered(gates: Sequence[Gate], place: Callable[[int], int]) -> list[Gate]:
    return [
        Gate(
            name,
            tuple(map(place, on)),
            params,
            tuple(map(place, ones)),
            tuple(map(place, zeros)),
            line,
        )
        for name, on, params, ones, zeros, line, _ in gates
    ]


def _shared(a: Sequence[Gate], b: Sequence[Gate]) -> int:
    """The length of the common start, lines and labels aside."""
    differing = (at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x[:5] != y[:5])
    return next(differing, min(len(a), len(b)))


def miter_of(
    a: Sequence[Gate], b: Sequence[Gate], width: int, work: Work, *, whole: bool = False
) -> Miter:
    """Gates that both start or end with change no distance. With `whole`, the start is kept."""
    work.spend(5000 * (len(a) + len(b)))
    end = _shared(a[::-1], b[::-1])
    a, b = a[: len(a) - end], b[: len(b) - end]
    start = 0 if whole else _shared(a, b)
    joined = [*a[start:], *(Gate(*gate[:5]) for gate in undo(b[start:]))]
    gates, _, slack = simplify(joined, work)
    qubits = sorted({qubit for gate in gates for qubit in gate.qubits})
    if qubits and qubits[-1] >= len(qubits):
        gates = renumbered(gates, {qubit: at for at, qubit in enumerate(qubits)}.__getitem__)
    touched = {qubit for gate in a[:start] for qubit in gate.qubits}
    undone = 0 if touched.isdisjoint(qubits) else start
    return Miter(gates, qubits, undone, slack, (a[start:], b[start:]), width)
