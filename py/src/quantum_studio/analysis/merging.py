"""Rotation merging: any run of gates on one qubit is at most three rotations."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from quantum_studio.analysis.folding import fold
from quantum_studio.analysis.lowering import count, lower
from quantum_studio.circuit.gates import euler_angles, matrix
from quantum_studio.circuit.model import Gate
from quantum_studio.simulation.small_matrix import product
from quantum_studio.work import Work

_T_PER_ROTATION = 50  # About what a word takes, to weigh rotations against T gates.


def _cost(gates: Sequence[Gate]) -> int:
    size = count(gates)
    return size.t_count + _T_PER_ROTATION * size.rotations


@lru_cache(maxsize=1 << 10)
def _shorter(run: tuple[tuple[str, tuple[float, ...]], ...]) -> Sequence[Gate] | None:
    """The run's Euler angles, on qubit 0, if that is cheaper than what folding would leave."""
    whole = matrix("id")
    for name, params in run:
        whole = product(matrix(name, params), whole)
    merged = lower([Gate("u", (0,), euler_angles(whole))], 1, Work())
    folded = fold([Gate(name, (0,), params) for name, params in run], 0.0, Work()).gates
    return merged if _cost(merged) < _cost(folded) else None


def merge_runs(gates: Sequence[Gate], work: Work) -> list[Gate]:
    merged: list[Gate] = []
    runs: defaultdict[int, list[Gate]] = defaultdict(list)

    def flush(qubit: int) -> None:
        run = runs.pop(qubit, [])
        if sum(gate.name == "p" for gate in run) > 1:
            work.spend(500_000 + 30_000 * len(run))
            shorter = _shorter(tuple((gate.name, gate.params) for gate in run))
            if shorter is not None:
                run = [gate._replace(targets=(qubit,)) for gate in shorter]
        merged.extend(run)

    for gate in gates:
        if gate.controls:
            for qubit in gate.qubits:
                flush(qubit)
            merged.append(gate)
        else:
            runs[gate.targets[0]].append(gate)
    for qubit in sorted(runs):
        flush(qubit)
    # Unless a run got shorter, this only reordered gates on different qubits.
    return merged if _cost(merged) < _cost(gates) else list(gates)
