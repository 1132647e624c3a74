"""Runs a program once for all its shots. They part only where they must."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quantum_studio.circuit.execution import Execution
from quantum_studio.circuit.model import Circuit, If, RuntimeGate
from quantum_studio.simulation.branching import Lineage
from quantum_studio.simulation.ensemble import Ensemble, pauli_branches
from quantum_studio.simulation.keys import as_keys, key_layout
from quantum_studio.simulation.ledger import Ledger, Shots
from quantum_studio.simulation.noise import NOISELESS, Noise
from quantum_studio.simulation.planner import Attempt
from quantum_studio.simulation.tableau import Tableau
from quantum_studio.simulation.tape import Decision, Tape


@dataclass(slots=True)
class _Branch:
    """Shots that have taken the same way so far. `execution` waits at the tape's decision."""

    shots: Shots
    carrier: Lineage | Ensemble
    execution: Execution
    tape: Tape
    steps_left: list[int]
    position: int = 0


def bits_kept(circuit: Circuit) -> int:
    return max(key_layout(circuit)[0].stop, circuit.num_bits + circuit.num_scratch)


def run_shots(
    circuit: Circuit, shots: int, seed: int, noise: Noise, attempt: Attempt
) -> dict[str, int]:
    """The counts, in order of their keys."""
    ledger = Ledger(seed, shots, bits_kept(circuit), noise.readout, attempt.budget)
    gate_noise = NOISELESS if attempt.method == "density_matrix" else noise
    runner = _Runner(circuit, gate_noise, attempt, ledger)
    runner.run(np.arange(shots, dtype=np.int32))
    attempt.budget.spend(shots * (400 + 4 * len(runner.key_bits)))
    keys = as_keys(ledger.bits[runner.key_bits.start : runner.key_bits.stop])
    return dict(sorted(Counter(keys).items()))


class _Runner:
    def __init__(self, circuit: Circuit, noise: Noise, attempt: Attempt, ledger: Ledger) -> None:
        self._circuit, self._noise, self._attempt, self._ledger = circuit, noise, attempt, ledger
        self.key_bits, self._closing = key_layout(circuit)

    def run(self, shots: Shots) -> None:
        carrier = (
            Ensemble(Tableau(self._circuit.num_qubits), self._ledger)
            if self._attempt.method == "stabilizer"
            else Lineage.of(self._attempt.start())
        )
        stack = [self._branch(shots, carrier, Execution(self._circuit))]
        finished = 0
        while stack:
            branch = stack.pop()
            if branch.position < len(branch.tape.entries):
                heirs = self._take(branch)
            elif branch.tape.decision:
                heirs = self._decide(branch, branch.tape.decision)
            else:
                finished += len(branch.shots)
                self._ledger.budget.work.progress("shots", finished / len(shots))
                continue
            # The largest group goes last and inherits the state, so few copies are alive at once.
            stack += sorted(heirs, key=lambda heir: -len(heir.shots))

    def _branch(self, shots: Shots, carrier: Lineage | Ensemble, execution: Execution) -> _Branch:
        tape = Tape(self._noise).fill(execution, self._closing)
        steps_left = tape.steps_left()
        self._attempt.count_steps(steps_left[0])
        return _Branch(shots, carrier, execution, tape, steps_left)

    def _take(self, branch: _Branch) -> list[_Branch]:
        tape, carrier = branch.tape, branch.carrier
        entry = tape.entries[branch.position]
        branch.position += 1
        is_last = branch.position == len(tape.entries) and tape.decision is None
        if isinstance(carrier, Ensemble):
            carrier.take(entry, branch.shots, is_last)
            return [branch]
        groups = carrier.take(entry, branch.shots, self._ledger, is_last)
        if len(groups) == 1:
            carrier.add(groups[0][1])
            return [branch]
        # Counted ahead, so that a run with too many branches is refused before they are made.
        self._attempt.count_steps((len(groups) - 1) * branch.steps_left[branch.position - 1])
        heirs = carrier.heirs([changes for _, changes in groups])
        return [
            _Branch(shots, heir, branch.execution, tape, branch.steps_left, branch.position)
            for (shots, _), heir in zip(groups, heirs, strict=True)
        ]

    def _decide(self, branch: _Branch, decision: Decision) -> list[_Branch]:
        self._ledger.use_up(branch.tape.drawn, branch.shots)
        ways: dict[int, tuple[Execution, list[Shots]]] = {}
        execution = branch.execution.fork()
        for index, case in enumerate(
            self._ledger.cases(decision.reads, branch.shots, execution.bits)
        ):
            way = (
                index
                if isinstance(decision, RuntimeGate)
                else bool(execution.evaluate(decision.condition, decision.line))
            )
            if way not in ways:
                ways[way] = execution.fork(), []
            ways[way][1].append(case)
        groups = [np.sort(np.concatenate(cases)) for _, cases in ways.values()]
        carrier = branch.carrier
        if isinstance(carrier, Lineage):
            heirs: Sequence[Lineage | Ensemble] = carrier.heirs([()] * len(ways))
        elif isinstance(decision, If) and (corrections := pauli_branches(decision)):
            for way, shots in zip(ways, groups, strict=True):
                tape = Tape(self._noise)
                tape.add_gates(corrections[0 if way else 1])
                carrier.correct(tape, shots)
            return [self._branch(branch.shots, carrier, execution)]
        else:
            heirs = carrier.heirs(len(ways))
        for fork, _ in ways.values():
            fork.perform(decision)
        return [
            self._branch(shots, heir, fork)
            for shots, heir, (fork, _) in zip(groups, heirs, ways.values(), strict=True)
        ]
