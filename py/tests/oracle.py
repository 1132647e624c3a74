"""Random circuits, and what Qiskit makes of them: the tests' independent source of truth."""

import math

import numpy as np
from qiskit import QuantumCircuit
from qiskit.circuit import library
from qiskit.quantum_info import Statevector

from quantum_studio.circuit.model import Circuit, Gate, Measure, Register

# name: (targets, angles, Qiskit's gate)
BASES = {
    "id": (1, 0, library.IGate),
    "x": (1, 0, library.XGate),
    "y": (1, 0, library.YGate),
    "z": (1, 0, library.ZGate),
    "h": (1, 0, library.HGate),
    "s": (1, 0, library.SGate),
    "sdg": (1, 0, library.SdgGate),
    "t": (1, 0, library.TGate),
    "tdg": (1, 0, library.TdgGate),
    "sx": (1, 0, library.SXGate),
    "sxdg": (1, 0, library.SXdgGate),
    "p": (1, 1, library.PhaseGate),
    "rx": (1, 1, library.RXGate),
    "ry": (1, 1, library.RYGate),
    "rz": (1, 1, library.RZGate),
    "swap": (2, 0, library.SwapGate),
    "iswap": (2, 0, library.iSwapGate),
    "rxx": (2, 1, library.RXXGate),
    "ryy": (2, 1, library.RYYGate),
    "rzz": (2, 1, library.RZZGate),
    "rzx": (2, 1, library.RZXGate),
}


def random_gates(rng, num_qubits, count, *, clifford=False, max_controls=2):
    """`count` gates drawn with a `random.Random`."""
    gates = []
    while len(gates) < count:
        name = rng.choice([*BASES, "x", "h", "z"])
        targets, angles, _ = BASES[name]
        controls = rng.choice([0, 0, *range(max_controls + 1)])
        if clifford:
            controls = min(controls, name in ("x", "y", "z"))
        if targets + controls > num_qubits or (clifford and name in ("t", "tdg")):
            continue
        qubits = tuple(rng.sample(range(num_qubits), targets + controls))
        params = tuple(
            rng.randint(-4, 4) * math.pi / 2 if clifford else rng.uniform(-7, 7)
            for _ in range(angles)
        )
        split = targets + controls - (controls > 0 and rng.random() < 0.25)
        gates.append(Gate(name, qubits[:targets], params, qubits[targets:split], qubits[split:]))
    return gates


def qiskit_gate(gate):
    """Qiskit's gate for ours, on `gate.qubits`."""
    base = BASES[gate.name][2](*gate.params)
    count = len(gate.controls) + len(gate.open_controls)
    if not count:
        return base
    matrix = np.eye(len(base.to_matrix()) << count, dtype=complex)
    chosen = slice((1 << len(gate.controls)) - 1, None, 1 << count)
    matrix[chosen, chosen] = base.to_matrix()
    return library.UnitaryGate(matrix, check_input=False)


def to_qiskit(gates, num_qubits):
    circuit = QuantumCircuit(num_qubits)
    for gate in gates:
        circuit.append(qiskit_gate(gate), gate.qubits)
    return circuit


def final_state(gates, num_qubits):
    return Statevector(to_qiskit(gates, num_qubits))


def to_circuit(gates, num_qubits, measured=()):
    """Our circuit, measuring the qubits `measured` into bits 0, 1, … in that order."""
    measures = [Measure(qubit, bit) for bit, qubit in enumerate(measured)]
    bits = (Register("c", 0, len(measures)),) if measures else ()
    qubits = (Register("q", 0, num_qubits),)
    return Circuit(num_qubits, len(measures), (*gates, *measures), qubits, bits)


def to_qasm(gates, num_qubits):
    lines = ["OPENQASM 3.0;", f"qubit[{num_qubits}] q;"]
    for gate in gates:
        modifiers = "ctrl @ " * len(gate.controls) + "negctrl @ " * len(gate.open_controls)
        angles = f"({', '.join(map(repr, gate.params))})" if gate.params else ""
        lines.append(f"{modifiers}{gate.name}{angles} {', '.join(f'q[{q}]' for q in gate.qubits)};")
    return "\n".join(lines) + "\n"
