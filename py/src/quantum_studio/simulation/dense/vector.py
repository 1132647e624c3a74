"""The state vector."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from quantum_studio.circuit.gates import matrix
from quantum_studio.circuit.model import Gate
from quantum_studio.simulation.state import Amplitude, Chooser, Floats, Pauli
from quantum_studio.work import Work


def total(values: Floats) -> float:
    values = values.ravel()
    while len(values) > 1:
        values = values[: len(values) // 2] + values[len(values) // 2 :]
    return float(values[0])


def walk(weights: Floats, qubits: Sequence[int], rows: int, choose: Chooser) -> None:
    n = len(weights).bit_length() - 1
    rest = [q for q in range(n) if q not in qubits]
    levels = [weights.reshape((2,) * n).transpose([n - 1 - q for q in (*qubits, *rest)]).ravel()]
    while len(levels[0]) > 1:
        levels.insert(0, levels[0][0::2] + levels[0][1::2])
    node = np.zeros(rows, np.int32)
    for k in range(len(qubits)):
        ones = levels[k + 1][2 * node + 1] / np.maximum(levels[k][node], 1e-300)
        node = 2 * node + choose(k, np.clip(ones, 0, 1))


class StateVector:
    def __init__(self, num_qubits: int, work: Work) -> None:
        work.spend(4 << num_qubits)
        self.num_qubits, self.work = num_qubits, work
        self.data = np.zeros((2, 1 << num_qubits))
        self.data[0, 0] = 1

    @classmethod
    def from_planes(cls, re: Floats, im: Floats, work: Work) -> Self:
        state = cls(len(re).bit_length() - 1, work)
        state.data[0], state.data[1] = re, im
        return state

    def part(self, fixed: dict[int, int]) -> Floats:
        n = self.num_qubits
        at = [slice(fixed[q], fixed[q] + 1) if q in fixed else slice(None) for q in range(n)]
        return self.data.reshape((2,) * (n + 1))[(slice(None), *at[::-1])][:, None]

    def apply(self, gates: Sequence[Gate]) -> None:
        for gate in gates:
            self.work.spend(30_000 + (4 << self.num_qubits))
            fixed = dict.fromkeys(gate.controls, 1) | dict.fromkeys(gate.open_controls, 0)
            parts = [
                self.part(fixed | {q: i >> k & 1 for k, q in enumerate(gate.targets)})
                for i in range(1 << len(gate.targets))
            ]
            old = [part.copy() for part in parts]
            for part, row in zip(parts, matrix(gate.name, gate.params), strict=True):
                part[...] = 0
                for entry, (re, im) in zip(row, old, strict=True):
                    if entry:
                        part[0] += entry.real * re - entry.imag * im
                        part[1] += entry.real * im + entry.imag * re

    def copy(self) -> Self:
        return self.from_planes(*self.planes(), self.work)

    def collapse(self, qubit: int, bit: int) -> None:
        self.part({qubit: 1 - bit})[...] = 0
        self.data /= math.sqrt(total(self.probabilities()))

    def walk(self, qubits: Sequence[int], rows: int, choose: Chooser) -> None:
        walk(self.probabilities(), qubits, rows, choose)

    def expectation(self, pauli: Pauli) -> float:
        other = self.copy()
        other.apply([Gate(letter.lower(), (qubit,)) for qubit, letter in pauli])
        return total(self.data * other.data)

    def memory(self) -> int:
        return self.data.nbytes

    def amplitude(self, basis: int) -> Amplitude:
        return Amplitude(complex(self.data[0, basis], self.data[1, basis]))

    def planes(self) -> tuple[Floats, Floats]:
        return self.data[0].copy(), self.data[1].copy()

    def probabilities(self) -> Floats:
        re, im = self.planes()
        return re * re + im * im

    def bloch_vectors(self) -> list[tuple[float, float, float]]:
        x, y, z = ([self.expectation(((q, a),)) for q in range(self.num_qubits)] for a in "XYZ")
        return list(zip(x, y, z, strict=True))
