"""What every simulation method offers. Shots, noise and planning are built on this alone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from quantum_studio.circuit.model import Gate

Floats = NDArray[np.float64]
Bits = NDArray[np.bool_]

Pauli = tuple[tuple[int, str], ...]
"""Distinct qubits in rising order, each with "X", "Y" or "Z"."""

Chooser = Callable[[int, Floats], Bits]
"""Given a measurement's position and each row's probability of 1, gives each row's outcome."""


class Amplitude(NamedTuple):
    """`value · 2^exponent`, since a wide state's amplitudes are too small for a float."""

    value: complex
    exponent: int = 0


class OutOfReach(Exception):
    """This method cannot hold the state: `need` of some `resource` passes its `limit`."""

    def __init__(self, resource: str, need: int, limit: int) -> None:
        super().__init__(resource, need, limit)
        self.resource, self.need, self.limit = resource, need, limit


class State(Protocol):
    """A normalised state of some qubits, which starts as all zeros."""

    def apply(self, gates: Sequence[Gate]) -> None:
        """Apply gates in order. A one-qubit "matrix" need not be unitary if it keeps the norm."""

    def copy(self) -> Self: ...

    def collapse(self, qubit: int, bit: int) -> None:
        """Project onto an outcome that has some probability, and normalise."""

    def walk(self, qubits: Sequence[int], rows: int, choose: Chooser) -> None:
        """Measure distinct `qubits` in order, on `rows` imagined copies; the state stays as it is.

        `choose` is called once for each qubit, with its probability of 1 given each row's earlier
        outcomes. A row that chose an impossible outcome gets any finite probabilities from then on.
        """

    def expectation(self, pauli: Pauli) -> float: ...

    def memory(self) -> int:
        """Bytes that a copy would take."""


class PureState(State, Protocol):
    def amplitude(self, basis: int) -> Amplitude:
        """The amplitude of the basis state in which qubit `q` is bit `q` of `basis`."""
