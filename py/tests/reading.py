"""What tests of the OpenQASM reader share: its circuits as matrices, and as classical runs."""

import numpy as np
import pytest
from qiskit.quantum_info import Operator

from quantum_studio import qasm
from quantum_studio.circuit.execution import Execution
from quantum_studio.circuit.gates import matrix
from quantum_studio.circuit.model import Measure, Reset
from quantum_studio.circuit.static import unitary_part
from quantum_studio.problems import Refusal


def operator_of(gates, num_qubits):
    """The product of the gates, by Qiskit's arithmetic."""
    total = Operator(np.eye(1 << num_qubits))
    for gate in gates:
        base = np.array(matrix(gate.name, gate.params))
        count = len(gate.controls) + len(gate.open_controls)
        full = np.eye(len(base) << count, dtype=complex)
        chosen = slice((1 << len(gate.controls)) - 1, None, 1 << count)
        full[chosen, chosen] = base
        total = (
            total.compose(Operator(full), list(gate.qubits)) if gate.qubits else total * base[0, 0]
        )
    return total.data


def unitary(text):
    circuit = qasm.read(text)
    return operator_of(unitary_part(circuit).gates, circuit.num_qubits)


def run(circuit):
    """One shot of a circuit whose only gates that move a basis state are X gates.

    Gives its count key, its qubits, and the other gates that it met.
    """
    execution, qubits, others = Execution(circuit), [0] * circuit.num_qubits, []
    while (step := execution.next()) is not None:
        if isinstance(step, Measure):
            if step.bit is not None:
                execution.bits[step.bit] = qubits[step.qubit]
        elif isinstance(step, Reset):
            qubits[step.qubit] = 0
        elif isinstance(step, (tuple, list)):
            for gate in step:
                if gate.name != "x":
                    others.append(gate)
                elif all(qubits[control] for control in gate.controls):
                    qubits[gate.targets[0]] ^= 1
        else:
            execution.perform(step)
    return "".join(map(str, execution.bits[: circuit.num_bits]))[::-1], qubits, others


def problems(text, inputs=None):
    with pytest.raises(Refusal) as refusal:
        qasm.read(text, inputs)
    return refusal.value.problems
