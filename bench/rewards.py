"""Rollouts scored on one core, against the tests' Qiskit and SciPy calculation of the same terms.

Run it as `OMP_NUM_THREADS=1 .venv/bin/python bench/rewards.py`. It prints a Markdown table.
"""

import random
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from quantum_studio.writer.reward import score
from quantum_studio.writer.reward.graphs import KINDS, graph_problems

sys.path.append(str(Path(__file__).parents[1] / "py" / "tests"))
from qiskit_reward import QiskitReward

Terms = dict[str, float | None]

# How far each angle is moved, and how many rollouts. Near ones go on to the optimiser.
ROLLOUTS = {"far": (1.5, 8), "near": (0.02, 2)}


def timed(scorer: Callable[[str], Terms], programs: list[str]) -> tuple[float, list[Terms]]:
    start = time.process_time()
    found = [scorer(program) for program in programs]
    return (time.process_time() - start) / len(programs), found


def row(size: int, rng: random.Random) -> list[str]:
    (problem,) = graph_problems(1, [size], [rng.choice(list(KINDS))], 1, rng.getrandbits(32))
    scorers = (lambda program: score(program, problem)["terms"], QiskitReward(problem).terms)
    for _ in range(10):  # Starts the kernels, and works out the problem as Qiskit's side just did.
        score(problem["reference"], problem)
    cells = [str(size)]
    for spread, count in ROLLOUTS.values():

        def moved(angle: re.Match[str], spread: float = spread) -> str:
            return f"({float(angle[1]) + rng.gauss(0, spread):.4f})"

        programs = [re.sub(r"\((.*)\)", moved, problem["reference"]) for _ in range(count)]
        (ours, our_terms), (theirs, their_terms) = (timed(scorer, programs) for scorer in scorers)
        for a, b in zip(our_terms, their_terms, strict=True):
            if any(abs((a[name] or 0) - (b[name] or 0)) > 0.01 for name in a):
                sys.exit(f"The terms disagree at {size} qubits: {a} against {b}")
        cells += [f"{1000 * ours:.1f} ms", f"{theirs / ours:.0f}x"]
    return cells


if __name__ == "__main__":
    print("| Qubits | Far rollout | Against Qiskit | Optimised rollout | Against Qiskit |")
    print("|---|---|---|---|---|")
    for qubits in (6, 8, 10, 12, 14):
        print(f"| {' | '.join(row(qubits, random.Random()))} |", flush=True)
