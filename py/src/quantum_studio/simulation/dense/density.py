"""The density matrix."""

import copy
import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from quantum_studio.circuit.gates import matrix, matrix_params
from quantum_studio.circuit.model import Gate
from quantum_studio.simulation.dense.vector import StateVector, total, walk
from quantum_studio.simulation.noise import Noise
from quantum_studio.simulation.state import Chooser, Floats, Pauli
from quantum_studio.work import Work


class DensityMatrix:
    def __init__(self, num_qubits: int, noise: Noise, work: Work) -> None:
        self.num_qubits, self.noise = num_qubits, noise
        self.vector = StateVector(2 * num_qubits, work)

    def apply(self, gates: Sequence[Gate]) -> None:
        n, vector = self.num_qubits, self.vector
        for gate in gates:
            rows = tuple(tuple(e.conjugate() for e in r) for r in matrix(gate.name, gate.params))
            t, c, o = (
                tuple(q + n for q in qs) for qs in (gate.targets, gate.controls, gate.open_controls)
            )
            vector.apply([gate, Gate("matrix", t, matrix_params(rows), c, o)])
            for name, qubits, p in self.noise.after(gate):
                size = 1 << len(qubits)
                parts = {
                    (i, j): vector.part(
                        {q: i >> k & 1 for k, q in enumerate(qubits)}
                        | {q + n: j >> k & 1 for k, q in enumerate(qubits)}
                    )
                    for i in range(size)
                    for j in range(size)
                }
                if name == "dephasing":
                    parts[0, 1] *= 1 - 2 * p
                    parts[1, 0] *= 1 - 2 * p
                elif name == "amplitude_damping":
                    parts[0, 0] += p * parts[1, 1]
                    parts[1, 1] *= 1 - p
                    parts[0, 1] *= math.sqrt(1 - p)
                    parts[1, 0] *= math.sqrt(1 - p)
                else:
                    lost = p * size * size / (size * size - 1)
                    trace = sum(parts[i, i] for i in range(size)) * (lost / size)
                    vector.data *= 1 - lost
                    for i in range(size):
                        parts[i, i] += trace

    def copy(self) -> Self:
        other = copy.copy(self)
        other.vector = self.vector.copy()
        return other

    def probabilities(self) -> Floats:
        return np.array(self.vector.data[0, :: (1 << self.num_qubits) + 1])

    def collapse(self, qubit: int, bit: int) -> None:
        for side in (qubit, qubit + self.num_qubits):
            self.vector.part({side: 1 - bit})[...] = 0
        self.vector.data /= total(self.probabilities())

    def walk(self, qubits: Sequence[int], rows: int, choose: Chooser) -> None:
        walk(self.probabilities(), qubits, rows, choose)

    def expectation(self, pauli: Pauli) -> float:
        other = self.copy()
        other.vector.apply([Gate(letter.lower(), (qubit,)) for qubit, letter in pauli])
        return total(other.probabilities())

    def memory(self) -> int:
        return self.vector.memory()
