"""A second implementation, from docs/formats.md and Qiskit alone, must give the engine's bytes."""

import json
import math
import re
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random

import numpy as np
import pytest
import rfc8785
from blake3 import blake3
from nacl.signing import VerifyKey
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.quantum_info import DensityMatrix, Kraus, Operator, Pauli, Statevector

import quantum_studio

ROOT = Path(__file__).resolve().parents[2]
GATES = get_standard_gate_name_mapping()
PAGE = {}
exec(
    re.search(r"```python\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.S)[1], PAGE
)

ERRORS = {
    "depolarizing_1q": ["X", "Y", "Z"],
    "depolarizing_2q": ["".join(pair) for pair in product("IXYZ", repeat=2)][1:],
    "dephasing": ["Z"],
}
EVERY_CHANNEL = dict.fromkeys([*ERRORS, "amplitude_damping", "readout"], 0.15)


class Shot:
    def __init__(self, width, seed, shot, noise, is_mixed):
        self.state = (DensityMatrix if is_mixed else Statevector).from_int(0, 2**width)
        self.seed, self.shot, self.noise, self.is_mixed = seed, shot, noise, is_mixed
        self.ordinals, self.bits = Counter(), [0] * width

    def draw(self, kind):
        self.ordinals[kind] += 1
        return PAGE["u"](self.seed, self.shot, kind, self.ordinals[kind] - 1)

    def one(self, qubit):
        return self.state.probabilities([qubit])[1]

    def act(self, rows, qubit):
        state = self.state.evolve(Operator(np.array(rows)), [qubit])
        self.state = state / (state.trace() if self.is_mixed else np.linalg.norm(state.data))

    def channel(self, name, qubits):
        if not (p := self.noise.get(name)):
            return
        if name == "amplitude_damping":
            stay, jump = np.diag([1, math.sqrt(1 - p)]), np.array([[0, math.sqrt(p)], [0, 0]])
            if self.is_mixed:
                self.state = self.state.evolve(Kraus([stay, jump]), qubits)
            else:
                self.act(jump if self.draw(name) < p * self.one(*qubits) else stay, *qubits)
            return
        errors = [Operator(Pauli(letters[::-1])) for letters in ERRORS[name]]
        if self.is_mixed:
            struck = [self.state.evolve(error, qubits) for error in errors]
            self.state = sum((p / len(errors) * each for each in struck), (1 - p) * self.state)
        elif (number := self.draw(name)) < p:
            self.state = self.state.evolve(errors[int(number / p * len(errors))], qubits)

    def take(self, name, angles, qubits, condition):
        if condition is not None and not self.bits[condition]:
            return
        if name == "measure":
            bit = self.draw("measurement") < self.one(*qubits)
            self.act(np.diag([1 - bit, int(bit)]), *qubits)
            self.bits[qubits[0]] = int(bit) ^ (self.draw("readout") < self.noise.get("readout", 0))
        elif name == "reset":
            bit = self.draw("reset") < self.one(*qubits)
            self.act([[1 - bit, int(bit)], [0, 0]], *qubits)
        else:
            self.state = self.state.evolve(GATES[name].base_class(*angles), qubits)
            if len(qubits) == 1:
                self.channel("depolarizing_1q", qubits)
            for pair in combinations(qubits, 2):
                self.channel("depolarizing_2q", list(pair))
            for qubit, channel in product(qubits, ("amplitude_damping", "dephasing")):
                self.channel(channel, [qubit])


def counts_of(operations, width, shots, seed, noise, is_mixed=False):
    keys = []
    for number in range(shots):
        shot = Shot(width, seed, number, noise, is_mixed)
        for operation in operations:
            shot.take(*operation)
        keys.append("".join(map(str, reversed(shot.bits))))
    return dict(Counter(keys))


def random_operations(rng, width, names):
    operations = [("reset", (), [0], None), *(("h", (), [qubit], None) for qubit in range(width))]
    for at in range(14):
        name = {4: "measure", 7: "reset", 8: "measure"}.get(at) or rng.choice(names)
        angles = [rng.uniform(-3, 3) for _ in GATES[name].params]
        qubits = rng.sample(range(width), GATES[name].num_qubits)
        condition = operations[width + 5][2][0] if at in (5, 10) else None
        operations.append((name, angles, qubits, condition))
    return operations + [("measure", (), [q], None) for q in rng.sample(range(width), width)]


def as_line(name, angles, qubits, condition):
    head = f"c[{qubits[0]}] = measure" if name == "measure" else name
    head += f"({', '.join(map(repr, angles))})" if angles else ""
    guard = "" if condition is None else f"if (c[{condition}]) "
    return f"{guard}{head} {', '.join(f'q[{qubit}]' for qubit in qubits)};\n"


def sampled(operations, width, shots, seed, noise):
    program = f"qubit[{width}] q;\nbit[{width}] c;\n" + "".join(as_line(*op) for op in operations)
    call = f"@Sample(p, {shots}, {seed}, {json.dumps(noise)})"
    text = f"root = Answer([v])\n```qasm p\n{program}```\nv = Histogram({call})\n"
    return quantum_studio.run(text)["values"]["v"]


ANY, CLIFFORD = ["ry", "rx", "cx", "crx", "ccx", "t"], ["h", "s", "x", "cx", "cz"]


@pytest.mark.parametrize(
    ("method", "width", "shots", "names", "noise"),
    [
        ("state_vector", 4, 40, ANY, {}),
        ("stabilizer", 4, 40, CLIFFORD, {"readout": 0.2}),
        ("density_matrix", 3, 12, ANY, EVERY_CHANNEL),
        ("state_vector", 12, 6, ANY, EVERY_CHANNEL),
        ("stabilizer", 12, 6, CLIFFORD, EVERY_CHANNEL | {"amplitude_damping": 0}),
    ],
)
def test_the_page_gives_the_engines_counts(method, width, shots, names, noise):
    rng = Random(f"{method}{width}")
    operations, seed = random_operations(rng, width, names), rng.getrandbits(53)
    value = sampled(operations, width, shots, seed, noise)
    assert value["method"] == method
    expected = counts_of(operations, width, shots, seed, noise, method == "density_matrix")
    assert value["result"]["counts"] == expected


def test_a_reset_is_followed_by_no_noise():
    operations = [("x", (), [0], None), ("reset", (), [0], None), ("measure", (), [0], None)]
    value = sampled(operations, 1, 100, 5, EVERY_CHANNEL)
    assert value["result"]["counts"] == counts_of(operations, 1, 100, 5, EVERY_CHANNEL, True)


def test_the_docs_give_a_stored_receipts_digest():
    stored = (ROOT / "conformance/stored/answers/sample-bell.txt").read_text("utf-8")
    source, marker, _ = stored.split("]]>wai:")
    receipt = json.loads(marker.removeprefix("receipt"))["receipt"]
    program = source.split("```")[1].removeprefix("qasm bell\n")
    operations = [("h", (), [0], None), ("cx", (), [0, 1], None)]
    operations += [("measure", (), [qubit], None) for qubit in (0, 1)]
    counts = {
        "method": "stabilizer",
        "why": "clifford",
        "trajectories": False,
        "request": {"shots": 100, "seed": 1, "noise": {}},
        "result": {
            "counts": counts_of(operations, 2, 100, 1, {}),
            "keyed_by": "bits",
            "registers": [["c", 2]],
        },
    }
    values = {
        "bell": {"qasm": program, "digest": blake3(program.encode()).hexdigest()},
        "counts": counts,
    }
    request = {
        "format": "wai.quantum.answer/1",
        "answer": blake3(source.encode()).hexdigest(),
        "sealed": ["bell", "counts"],
    }
    digest = blake3(rfc8785.dumps({"request": request, "result": {"statements": values}}))
    assert digest.hexdigest() == receipt["digest"]
    key = VerifyKey(bytes.fromhex(receipt["key"]))
    assert key.verify(digest.digest(), bytes.fromhex(receipt["signature"]))
