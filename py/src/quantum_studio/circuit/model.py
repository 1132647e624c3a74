"""The one intermediate form: what a program does, with static loops and calls unrolled.

Qubits are numbered in order of declaration. So are bits: the program's global bits come first and
make up a count key (highest first); any higher index is scratch, such as a subroutine's local bit.
Every `line` counts from the program's first, which is 1.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from quantum_studio.problems import Problem


class Gate(NamedTuple):
    """One built-in gate: a row of the gate table on `targets`, under any number of controls.

    `cx a, b` is `Gate("x", (b,), controls=(a,))`. The first target is the lowest bit of the
    matrix's index. Inverses and powers are already resolved. Noise follows each `Gate`.
    """

    name: str
    targets: tuple[int, ...]
    params: tuple[float, ...] = ()
    controls: tuple[int, ...] = ()
    open_controls: tuple[int, ...] = ()  # The gate acts where these are 0.
    line: int = 0
    label: str = ""  # As the program wrote it: "cx", "pow(0.5) @ x".

    @property
    def qubits(self) -> tuple[int, ...]:
        return self.controls + self.open_controls + self.targets


class Measure(NamedTuple):
    qubit: int
    bit: int | None
    line: int = 0


class Reset(NamedTuple):
    qubit: int
    line: int = 0


class Barrier(NamedTuple):
    qubits: tuple[int, ...]
    line: int = 0


@dataclass(frozen=True, slots=True)
class Box:
    """Operations that belong together in a drawing. A box changes nothing that they do."""

    kind: Literal["gate", "call", "loop"]
    label: str
    body: "tuple[Operation, ...]"
    line: int = 0


Operation = Gate | Measure | Reset | Barrier | Box


class Register(NamedTuple):
    name: str
    start: int
    size: int
    is_array: bool = True


@dataclass(frozen=True, slots=True)
class Circuit:
    num_qubits: int
    num_bits: int
    operations: tuple[Operation, ...]
    qubit_registers: tuple[Register, ...] = ()
    bit_registers: tuple[Register, ...] = ()
    warnings: tuple[Problem, ...] = ()


def leaves(operations: tuple[Operation, ...]) -> Iterator[Operation]:
    """The operations with their boxes opened."""
    for operation in operations:
        if isinstance(operation, Box):
            yield from leaves(operation.body)
        else:
            yield operation
