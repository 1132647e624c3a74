"""A short cut for the plain gate calls that long programs are made of. It builds no tree.

It decides nothing: whatever is not plainly right is left to `gate_calls`, which says why.
"""

import math

from quantum_studio.circuit.classical import REAL
from quantum_studio.circuit.model import Gate
from quantum_studio.qasm import expressions
from quantum_studio.qasm.context import Context
from quantum_studio.qasm.shapes import PlainCall
from quantum_studio.qasm.statement import Statement
from quantum_studio.qasm.symbols import Qubits, Variable


def lower(cx: Context, statement: Statement, plain: PlainCall) -> bool:
    """Whether the call was plain enough to be lowered here."""
    words = statement.words
    name = words[0]
    gate = cx.library.get(name)
    if gate is None or name in cx.gates or gate.controls != len(plain.operands) - gate.targets:
        return False
    qubits = []
    for name_slot, index_slot in plain.operands:
        register = _symbol(cx, words[name_slot])
        if type(register) is not Qubits or register.is_register == (index_slot is None):
            return False
        index = 0 if index_slot is None else _index(cx, words[index_slot])
        if not 0 <= index < len(register.indices) or register.indices[index] in qubits:
            return False
        qubits.append(register.indices[index])
    angles = _angles(cx, statement, plain)
    if angles is None or len(angles) != gate.angles:
        return False
    base, params = gate.base(*angles)
    split = gate.controls
    row = tuple(qubits)
    cx.out.append(Gate(base, row[split:], params, row[:split], (), statement.line, name))
    return True


def _symbol(cx: Context, name: str) -> Variable | Qubits | None:
    for scope in reversed(cx.scopes):
        if name in scope:
            return None if cx.inside and scope is cx.globals else scope[name]
    return None


def _index(cx: Context, word: str) -> int:
    """A literal, or a variable whose value is known. -1 for anything else."""
    if word.isdigit():
        return int(word) if len(word) < 10 else -1
    variable = _symbol(cx, word)
    if (
        type(variable) is not Variable
        or variable.shape
        or variable.type.kind not in ("int", "uint")
    ):
        return -1
    known = variable.cells[0].value
    return known.value if known else -1


def _angles(cx: Context, statement: Statement, plain: PlainCall) -> tuple[float, ...] | None:
    words = statement.words
    if plain.literals is not None:
        try:
            # Adding 0.0 makes `-0` the 0.0 that the integer is.
            angles = tuple([sign * float(words[slot]) + 0.0 for sign, slot in plain.literals])
        except ValueError:
            return None
        return angles if all(map(math.isfinite, angles)) else None
    given = words[1 : plain.first_operand]
    key = (statement.shape, *given)
    if key not in cx.plain_angles:
        if not statement.text.isascii() or any(w.isidentifier() and w != "pi" for w in given):
            return None
        values = [expressions.converted(cx, node, REAL) for node in statement.node.arguments]
        cx.plain_angles[key] = tuple(value.value for value in values)  # type: ignore[union-attr]
    return cx.plain_angles[key]
