"""What a program may be checked against (§5)."""

from dataclasses import dataclass

from quantum_studio.circuit.model import Circuit


@dataclass(frozen=True, slots=True)
class Equivalent:
    """The program must be the same operator as `circuit`, up to a global phase."""

    circuit: Circuit


@dataclass(frozen=True, slots=True)
class Prepares:
    """From all zeros, the program must reach the state that `circuit` reaches."""

    circuit: Circuit


Intent = dict[str, float] | Equivalent | Prepares
