"""The noise model: which channels follow a gate, and in which order."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from quantum_studio.circuit.model import Gate

ChannelName = Literal["depolarizing_1q", "depolarizing_2q", "amplitude_damping", "dephasing"]


class Channel(NamedTuple):
    name: ChannelName
    qubits: tuple[int, ...]
    probability: float


class Noise(NamedTuple):
    """A probability for each channel."""

    depolarizing_1q: float = 0.0
    depolarizing_2q: float = 0.0
    amplitude_damping: float = 0.0
    dephasing: float = 0.0
    readout: float = 0.0

    @property
    def touches_gates(self) -> bool:
        return any(self._replace(readout=0.0))

    def after(self, gate: Gate) -> Iterator[Channel]:
        """The channels that follow `gate`, but for those of probability 0."""
        qubits = gate.qubits
        if len(qubits) == 1 and self.depolarizing_1q:
            yield Channel("depolarizing_1q", qubits, self.depolarizing_1q)
        if self.depolarizing_2q:
            for pair in combinations(qubits, 2):
                yield Channel("depolarizing_2q", pair, self.depolarizing_2q)
        for qubit in qubits:
            if self.amplitude_damping:
                yield Channel("amplitude_damping", (qubit,), self.amplitude_damping)
            if self.dephasing:
                yield Channel("dephasing", (qubit,), self.dephasing)


NOISELESS = Noise()
