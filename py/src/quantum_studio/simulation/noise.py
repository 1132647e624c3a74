"""The noise model: which channels follow a gate, and in which order."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Literal, NamedTuple

from quantum_studio.circuit.model import Gate
from quantum_studio.problems import Refusal
from quantum_studio.simulation.codes import NOISE

ChannelName = Literal["depolarizing_1q", "depolarizing_2q", "amplitude_damping", "dephasing"]

_RESET = "reset"  # A keyword, so no gate of a program has this label.


def reset_flip(qubit: int) -> Gate:
    """The X with which a reset clears a 1. It is no gate of the program, so no noise follows it."""
    return Gate("x", (qubit,), label=_RESET)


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
        if gate.label == _RESET:
            return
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


def read_noise(channels: Mapping[str, object] | None) -> Noise:
    """The noise that an answer or a task wrote as an object."""
    probabilities: dict[str, float] = {}
    for name, value in (channels or {}).items():
        if name not in Noise._fields:
            known = ", ".join(Noise._fields)
            raise Refusal(NOISE(f"{name[:40]!r} is no noise channel. The channels are {known}."))
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
            raise Refusal(NOISE(f"The noise channel {name} takes a probability from 0 to 1."))
        probabilities[name] = float(value)
    return Noise(**probabilities)
