"""How many statements a loop or a call will unroll to, found without unrolling it.

It lets a program that is far past the limit be refused at once. The count is an estimate: a loop
is judged by a few evenly spaced turns, which is exact where their cost is constant or linear.
"""

from collections.abc import Sequence
from typing import NamedTuple

from openqasm3 import ast

from quantum_studio.circuit.classical import Constant
from quantum_studio.problems import Refusal
from quantum_studio.qasm import expressions, limits, loops, rules, storage
from quantum_studio.qasm.context import Context, Scope, Undecided
from quantum_studio.qasm.report import Report, Skip
from quantum_studio.qasm.statement import Block, Statement, walk
from quantum_studio.qasm.symbols import Qubits, Variable

_SAMPLES = 4
_FUEL = 4_000  # Statements looked at closely; after that, one turn stands for a whole loop.
_EXITS = (ast.BreakStatement, ast.ContinueStatement, ast.ReturnStatement, ast.EndStatement)
_DECLARATIONS = (ast.ClassicalDeclaration, ast.ConstantDeclaration)


class Count(NamedTuple):
    least: int
    most: int  # Less where a `while`, a recursion or an early exit hides the rest.


class Forecast:
    def __init__(self, cx: Context, program: Sequence[Statement]) -> None:
        self._cx = cx
        inner = [s for top in program if isinstance(top, Block) for s in walk([top])]
        assigned = (
            s.words[0] for s in inner if s.shape.kind is ast.ClassicalAssignment and s.words
        )
        self._changing = set(assigned)
        self._own_gates = {
            s.node.name.name for s in inner if s.shape.kind is ast.QuantumGateDefinition
        }
        self._bodies: dict[object, Count] = {}
        self._fuel = self._depth = 0

    def may_be_large(self, statement: Statement) -> bool:
        kind = statement.shape.kind
        if kind is ast.QuantumGate:
            return not self._own_gates.isdisjoint(statement.words)
        if kind is ast.BranchingStatement and isinstance(statement, Block):
            return any(
                self.may_be_large(inner)
                for inner in walk([statement])
                if inner is not statement and inner.shape.kind is not kind
            )
        return kind in (ast.ForInLoop, ast.ExpressionStatement, ast.CompoundStatement, ast.Box)

    def of(self, statement: Statement) -> Count:
        cx = self._cx
        outer = cx.report, cx.out, cx.statement
        cx.report, cx.out, self._fuel = Report(cx.report.work), [], _FUEL
        try:
            return self._block([statement], {})
        finally:
            cx.report, cx.out, cx.statement = outer

    def _block(self, statements: Sequence[Statement], scope: Scope) -> Count:
        if self._depth > limits.FRAMES:
            return Count(0, 0)
        self._cx.scopes.append(scope)
        self._depth += 1
        least = most = 0
        is_sure = True
        try:
            for statement in statements:
                count = self._statement(statement)
                least, most = least + is_sure * count.least, most + count.most
                is_sure = is_sure and not (isinstance(statement, Block) and _may_exit([statement]))
                if statement.shape.kind in _EXITS:
                    break
        finally:
            self._cx.scopes.pop()
            self._depth -= 1
        return Count(least, most)

    def _statement(self, statement: Statement) -> Count:
        cx, kind = self._cx, statement.shape.kind
        cx.statement = statement
        self._fuel -= 1
        inner = Count(0, 0)
        if kind is ast.QuantumGate:
            inner = self._gate(statement)
        elif kind in _DECLARATIONS:
            node = statement.node
            cx.scopes[-1][node.identifier.name] = self._known(node.init_expression)
        elif kind is ast.ExpressionStatement:
            inner = self._call(statement.node.expression)
        elif not isinstance(statement, Block) or kind is ast.WhileLoop:
            pass
        elif kind is ast.ForInLoop:
            inner = self._loop(statement)
        elif kind in (ast.BranchingStatement, ast.SwitchStatement):
            arms = [self._block(arm.body, {}) for arm in (statement, *statement.arms)]
            inner = Count(0, sum(arm.most for arm in arms))
        elif kind in (ast.CompoundStatement, ast.Box):
            inner = self._block(statement.body, {})
        return Count(1 + inner.least, 1 + inner.most)

    def _is_steady(self) -> bool:
        """Whether the statement's expressions call nothing, and mean now what they will then."""
        statement, subroutines = self._cx.statement, self._cx.subroutines
        words = statement.words[statement.shape.kind is ast.ExpressionStatement :]
        is_ascii = statement.text.isascii() or not (subroutines or self._changing)
        return (
            is_ascii and self._changing.isdisjoint(words) and subroutines.keys().isdisjoint(words)
        )

    def _known(self, node: ast.QASMNode | None) -> Variable | Qubits | None:
        cx = self._cx
        if node is None or not self._is_steady():
            return None
        try:
            value = expressions.evaluate(cx, node)
            if isinstance(value, Qubits):
                return value
            number = storage.read(cx, value)
        except (Refusal, Skip, Undecided):
            return None
        return storage.holding(cx, number) if isinstance(number, Constant) else None

    def _loop(self, loop: Block) -> Count:
        node: ast.ForInLoop = loop.node
        over = node.set_declaration
        turns, first, step = len(over.values) if isinstance(over, ast.DiscreteSet) else 1, None, 1
        if isinstance(over, ast.RangeDefinition) and self._is_steady():
            try:
                start, step, end = loops.bounds(self._cx, over)
            except (Refusal, Skip, Undecided):
                return Count(0, 0)
            if isinstance(start, Constant) and isinstance(end, Constant):
                turns, first = max((end.value - start.value) // step + 1, 0), start.value
        if _may_exit(loop.body, but=ast.ContinueStatement):
            turns = min(turns, 1)
        samples = min(turns, _SAMPLES if self._fuel > 0 else 1)
        least = most = 0
        for sample in range(samples):
            turn = (2 * sample + 1) * turns // (2 * samples)
            value = None if first is None else rules.whole(first + turn * step)
            variable = value and storage.holding(self._cx, value)
            count = self._block(loop.body, {node.identifier.name: variable})
            least, most = least + max(count.least, 1), most + max(count.most, 1)
        return Count(least * turns // max(samples, 1), most * turns // max(samples, 1))

    def _gate(self, statement: Statement) -> Count:
        cx, plain = self._cx, statement.shape.plain
        if plain and statement.words[0] not in cx.gates and all(i for _, i in plain.operands):
            return Count(0, 0)
        node: ast.QuantumGate = statement.node
        whole = [self._known(qubit) for qubit in node.qubits if isinstance(qubit, ast.Identifier)]
        rows = max((len(q.indices) for q in whole if isinstance(q, Qubits)), default=1)
        body = Count(0, 0)
        if gate := cx.gates.get(node.name.name):
            own = gate.definition.node
            body = self._body(gate.definition, {n.name: None for n in own.arguments + own.qubits})
        return Count(rows * (1 + body.least) - 1, body.most)

    def _call(self, node: ast.QASMNode) -> Count:
        if not isinstance(node, ast.FunctionCall) or node.name.name not in self._cx.subroutines:
            return Count(0, 0)
        definition = self._cx.subroutines[node.name.name].definition
        pairs = zip(definition.node.arguments, node.arguments, strict=False)
        return self._body(definition, {own.name.name: self._known(given) for own, given in pairs})

    def _body(self, definition: Block, scope: Scope) -> Count:
        given = [
            len(v.indices) if isinstance(v, Qubits) else v and v.cells[0].value
            for v in scope.values()
        ]
        key, running = (definition.offset, *given), definition.offset
        if running in self._bodies or (self._fuel < 0 and any(given)):
            return Count(0, 0)
        if key not in self._bodies:
            self._bodies[running] = Count(0, 0)
            try:
                self._bodies[key] = self._block(definition.body, scope)
            finally:
                del self._bodies[running]
        return self._bodies[key]


def _may_exit(statements: Sequence[Statement], but: type | None = None) -> bool:
    return any(s.shape.kind in _EXITS and s.shape.kind is not but for s in walk(statements))
