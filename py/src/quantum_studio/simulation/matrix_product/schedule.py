"""The order in which a chain takes its gates. Gates that share a qubit keep their order."""

from collections.abc import Iterator, Sequence

from quantum_studio.circuit.model import Gate


def middle_first(gates: Sequence[Gate], num_qubits: int) -> list[Gate]:
    """What the middle bond depends on comes first, so that a hopeless program fails early."""
    middle, last = num_qubits // 2, len(gates)
    needed_by: dict[int, int] = {}
    due = [last] * last
    for index in reversed(range(last)):
        if qubits := gates[index].qubits:
            crosses = min(qubits) < middle <= max(qubits)
            due[index] = index if crosses else min(needed_by.get(qubit, last) for qubit in qubits)
            needed_by.update(dict.fromkeys(qubits, due[index]))
    return [gates[index] for index in sorted(range(last), key=due.__getitem__)]


def sweeps(gates: Sequence[Gate]) -> Iterator[list[Gate]]:
    """Runs of gates on separate qubits, which the chain can take in either direction."""
    held: list[Gate] = []
    busy: set[int] = set()
    for gate in gates:
        if not busy.isdisjoint(gate.qubits):
            yield held
            held, busy = [], set()
        held.append(gate)
        busy.update(gate.qubits)
    if held:
        yield held
