"""The chain of tensors, and gates on it.

A site has the axes (plane, left bond, qubit, right bond). Those left of the centre have
orthonormal columns and those right of it orthonormal rows, so a bond's rank is the state's own.
"""

import math
from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from quantum_studio.circuit.gates import Matrix, matrix
from quantum_studio.circuit.model import Gate
from quantum_studio.portable import times
from quantum_studio.simulation.budget import Budget
from quantum_studio.simulation.matrix_product import readout
from quantum_studio.simulation.matrix_product.operators import terms
from quantum_studio.simulation.matrix_product.planes import factor, planes, product, weights
from quantum_studio.simulation.matrix_product.schedule import middle_first, sweeps
from quantum_studio.simulation.small_matrix import embedded
from quantum_studio.simulation.state import Amplitude, Chooser, Floats, OutOfReach, Pauli


class MatrixProduct:
    def __init__(self, num_qubits: int, max_bond: int, budget: Budget) -> None:
        zero = np.zeros((2, 1, 2, 1))
        zero[0, 0, 0, 0] = 1.0
        self._sites: list[Floats] = [zero] * num_qubits  # Replaced, never changed in place.
        self._centre = 0
        self._phase: complex = 1
        self._max_bond = max_bond
        self._budget = budget
        self.error = 0.0
        """The summed norms of what was taken for rounding error when ranks were found."""

    def apply(self, gates: Sequence[Gate]) -> None:
        if len(gates) == 1 and len(gates[0].qubits) == 1:
            self._move(gates[0].qubits[0])  # A lone gate may be a damping step: not unitary.
        done = 0
        for sweep in sweeps(middle_first(gates, len(self._sites))):
            self._budget.work.progress("matrix product state", done / len(gates))
            done += len(sweep)
            sweep.sort(key=lambda gate: gate.qubits[:1])
            ends = [gate.qubits[0] for gate in sweep if len(gate.qubits) > 1]
            backwards = bool(ends) and 2 * self._centre > ends[0] + ends[-1]
            for gate in reversed(sweep) if backwards else sweep:
                self._apply(gate)

    def _apply(self, gate: Gate) -> None:
        qubits = sorted(gate.qubits)
        if not qubits:
            self._phase = times(self._phase, matrix(gate.name, gate.params)[0][0])
        elif len(qubits) == 1:
            self._sites[qubits[0]] = self._act(embedded(gate, qubits), self._sites[qubits[0]])
        elif qubits[-1] - qubits[0] == 1:
            self._apply_to_neighbours(embedded(gate, qubits[::-1]), qubits[0])
        else:
            self._apply_across(terms(gate), qubits[0], qubits[-1])

    def _act(self, rows: Matrix, site: Floats) -> Floats:
        return product(planes(rows), site.swapaxes(1, 2), self._budget).swapaxes(1, 2)

    def _apply_to_neighbours(self, rows: Matrix, low: int) -> None:
        rightwards = self._centre <= low
        self._move(low if rightwards else low + 1)
        pair = product(self._sites[low], self._sites[low + 1], self._budget)
        left, right = pair.shape[1], pair.shape[4]
        pair = self._act(rows, pair.reshape(2, left, 4, right)).reshape(2, 2 * left, 2 * right)
        first, second = self._split(pair, rightwards, self._max_bond)
        self._sites[low] = first.reshape(2, left, 2, -1)
        self._sites[low + 1] = second.reshape(2, -1, 2, right)
        self._centre = low + rightwards

    def _apply_across(self, summands: list[dict[int, Matrix]], low: int, high: int) -> None:
        """Each term gets a block of every bond on the way; two sweeps then find the true ranks."""
        self._move(min(max(self._centre, low), high))
        for qubit in range(low, high + 1):
            site = self._sites[qubit]
            _, left, _, right = site.shape
            down, along = left * (qubit > low), right * (qubit < high)
            extra = len(summands) - 1
            self._budget.spend(4 * (left + extra * down) * (right + extra * along))
            wider = np.zeros((2, left + extra * down, 2, right + extra * along))
            for rank, term in enumerate(summands):
                block = wider[:, rank * down :, :, rank * along :][:, :left, :, :right]
                block[...] = self._act(term[qubit], site) if qubit in term else site
            self._sites[qubit] = wider
        self._centre = high
        self._move(low, len(summands) * self._max_bond)
        self._move(high)

    def _split(self, pair: Floats, rightwards: bool, max_bond: int) -> tuple[Floats, Floats]:
        """Two factors, of which the one that the centre leaves behind is orthonormal."""
        try:
            q, r, lost = factor(pair if rightwards else pair.swapaxes(1, 2), max_bond, self._budget)
        except OutOfReach as error:  # Name our own limit, not that of a sweep in between.
            raise (
                OutOfReach("bond", self._max_bond) if error.resource == "bond" else error
            ) from None
        self.error += lost
        return (q, r) if rightwards else (r.swapaxes(1, 2), q.swapaxes(1, 2))

    def _move(self, centre: int, max_bond: int | None = None) -> None:
        sites, max_bond = self._sites, max_bond or self._max_bond
        while (at := self._centre) != centre:
            _, left, _, right = sites[at].shape
            if at < centre:
                q, r = self._split(sites[at].reshape(2, -1, right), True, max_bond)
                sites[at] = q.reshape(2, left, 2, -1)
                sites[at + 1] = product(r, sites[at + 1], self._budget)
            else:
                r, q = self._split(sites[at].reshape(2, left, -1), False, max_bond)
                sites[at] = q.reshape(2, -1, 2, right)
                sites[at - 1] = product(sites[at - 1], r, self._budget)
            self._centre += 1 if at < centre else -1

    def copy(self) -> Self:
        twin = copy(self)
        twin._sites = self._sites.copy()
        return twin

    def collapse(self, qubit: int, bit: int) -> None:
        self._move(qubit)
        site = self._sites[qubit].copy()
        site[:, :, 1 - bit] = 0.0
        self._sites[qubit] = site / math.sqrt(weights(site.reshape(2, -1)))

    def walk(self, qubits: Sequence[int], rows: int, choose: Chooser) -> None:
        low, high = min(qubits), max(qubits)
        if qubits[0] - low <= high - qubits[0]:
            self._move(low)
            sites, order = self._sites[low : high + 1], [qubit - low for qubit in qubits]
        else:
            self._move(high)
            sites = [site.swapaxes(1, 3) for site in reversed(self._sites[low : high + 1])]
            order = [high - qubit for qubit in qubits]
        readout.walk(sites, order, rows, choose, self._budget)

    def expectation(self, pauli: Pauli) -> float:
        if not pauli:
            return 1.0
        low, high = pauli[0][0], pauli[-1][0]
        self._move(min(max(self._centre, low), high))
        sites = self._sites[low : high + 1]
        turned = sites.copy()
        for qubit, letter in pauli:
            turned[qubit - low] = self._act(matrix(letter.lower()), sites[qubit - low])
        return readout.overlap(sites, turned, self._budget)

    def amplitude(self, basis: int) -> Amplitude:
        row, exponent = planes([[self._phase]]), 0
        for qubit, site in enumerate(self._sites):
            row = product(row, site[:, :, basis >> qubit & 1], self._budget)
            largest = float(np.abs(row).max())
            if largest < _IMPOSSIBLE:
                return Amplitude(0j)
            shift = math.frexp(largest)[1]
            row, exponent = row * math.ldexp(1.0, -shift), exponent + shift
        return Amplitude(complex(*row[:, 0, 0].tolist()), exponent)

    def memory(self) -> int:
        return sum(site.nbytes for site in self._sites)


_IMPOSSIBLE = 1e-13
"""One qubit that shrinks an amplitude by this much has cancelled it, but for rounding error."""
