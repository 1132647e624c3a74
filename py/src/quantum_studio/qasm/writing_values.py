"""Qubits, bits and classical expressions as OpenQASM text."""

from collections.abc import Sequence

from quantum_studio.circuit.classical import (
    BOOL,
    INTEGER,
    Apply,
    Constant,
    Expression,
    Stored,
    Type,
)
from quantum_studio.circuit.model import Circuit, Register
from quantum_studio.problems import Refusal
from quantum_studio.qasm import codes
from quantum_studio.qasm.keywords import KEYWORDS
from quantum_studio.qasm.library import LIBRARY

_TAKEN = KEYWORDS[3] | {*LIBRARY[3], "u_phased", "pi", "tau", "euler"} - {"r", "i", "v"}
_SPELLINGS = {"negate": "-"}


class Names:
    def __init__(self, circuit: Circuit) -> None:
        registers = circuit.qubit_registers + circuit.bit_registers
        self._own = {register.name for register in registers}
        self.prefix = "_"
        while any(name.startswith(self.prefix) for name in self._own):
            self.prefix += "_"
        self.declarations: list[str] = []
        self._qubits = self._declare("qubit", circuit.qubit_registers, circuit.num_qubits)
        self._bits = self._declare("bit", circuit.bit_registers, circuit.num_bits)
        self._locals: dict[str, str] = {}

    def _declare(
        self, kind: str, registers: Sequence[Register], count: int
    ) -> list[tuple[str, str]]:
        """For each qubit or bit, its own name and its register's."""
        names: list[tuple[str, str]] = []
        unnamed = [Register("q" if kind == "qubit" else "c", 0, count)] if count else []
        for name, _, size, is_array, _ in registers or unnamed:
            if name in _TAKEN or not registers:
                while name in _TAKEN or name in self._own:
                    name += "_"
                self._own.add(name)
            self.declarations.append(f"{kind}[{size}] {name};" if is_array else f"{kind} {name};")
            names += [(f"{name}[{index}]" if is_array else name, name) for index in range(size)]
        return names

    def local_declarations(self) -> list[str]:
        return [f"{type_} {name};" for name, type_ in self._locals.items()]

    def _local(self, index: int, type_: Type) -> str:
        name = f"{self.prefix}{type_.kind}{index}"
        self._locals[name] = _type(type_)
        return name

    def qubits(self, qubits: Sequence[int]) -> str:
        return ", ".join([self._qubits[qubit][0] for qubit in qubits])

    def bits(self, bits: Sequence[int]) -> str | None:
        """The name of one bit or of a whole register."""
        first, last = bits[0], bits[-1]
        if first >= len(self._bits):
            return self._local(first, Type("bit", 1)) if len(bits) == 1 else None
        if len(bits) == 1:
            return self._bits[first][0]
        register = self._bits[first][1]
        around = self._bits[max(first - 1, 0) : last + 2]
        members = sum(owner == register for _, owner in around)
        is_whole = list(bits) == list(range(first, last + 1)) and members == len(bits)
        return (
            register
            if is_whole and last < len(self._bits) and self._bits[last][1] == register
            else None
        )

    def assignment(self, target: Stored, value: Expression) -> list[str]:
        text = self.text(value)
        if target.type.kind != "bit":
            return [f"{self._local(target.bits[0], target.type)} = {text};"]
        if name := self.bits(target.bits):
            return [f"{name} = {text};"]
        parts = [
            f"{self.bits((bit,))} = {self.prefix}all[{i}];" for i, bit in enumerate(target.bits)
        ]
        return [f"{{ {_type(target.type)} {self.prefix}all = {text}; {' '.join(parts)} }}"]

    def condition(self, expression: Expression) -> str:
        """A comparison of bits with a number is written in the plain form that Qiskit reads."""
        match expression:
            case Apply(_, "same", (Stored(Type("bit", 1)) as bit,)):
                return self.text(bit)
            case Apply(_, "!", (inner,)) if " " not in (text := self.condition(inner)):
                return f"!{text}"
            case Apply(_, "==" | "in", (subject, Constant(Type("int" | "bit" | "bool"), value))):
                match subject:
                    case Apply(Type("int" | "uint" as kind, width), "same", (inner,)) if (
                        value >= 0
                        and (width == 0 or inner.type.width <= width)
                        and (width == 0 or kind == "uint" or value < 1 << width - 1)
                    ):
                        subject = inner if inner.type.kind == "bit" else subject
                if isinstance(subject, Stored) and subject.type.kind == "bit":
                    if subject.type.width == 1 and value in (0, 1):
                        return ("" if value else "!") + self.text(subject)
                    return f"{self.text(subject)} == {value}"
        return self.text(expression)

    def text(self, expression: Expression) -> str:
        type_ = expression.type
        if isinstance(expression, Constant):
            return _constant(expression)
        if isinstance(expression, Stored):
            if type_.kind != "bit":
                return self._local(expression.bits[0], type_)
            each = [self.bits((bit,)) or "" for bit in expression.bits]
            return self.bits(expression.bits) or _cast(type_, _joined(each))
        return self._applied(expression)

    def _applied(self, expression: Apply) -> str:
        type_, function, operands, _ = expression
        texts = [self.text(operand) for operand in operands]
        first, name = texts[0], _SPELLINGS.get(function, function.split()[-1])
        if function in ("same", "to angle", "radians"):
            return _cast(type_, first)
        if function == "join":
            return _cast(type_, _joined(texts))
        if function == "in":
            return f"({' || '.join(f'{first} == {option}' for option in texts[1:])})"
        if function in ("bit at", "bits at"):
            places = texts[1:2] if function == "bit at" else texts[1:]
            return _cast(type_, _joined([f"{first}[{place}]" for place in places]))
        if function == "splice" and type_.kind != "angle":
            mask = " | ".join(f"1 << {place}" for place in texts[2:])
            parts = [f"{texts[1]}[{i}] << {place}" for i, place in enumerate(texts[2:])]
            return _cast(type_, f"{first} & ~({mask}) | {' | '.join(parts)}")
        if function == "pick" and type_.kind in ("bool", "bit", "int", "uint", "float"):
            count = len(texts) - 1
            terms = [
                f"(({first} + {count}) % {count} == {i}) * {o}" for i, o in enumerate(texts[1:])
            ]
            return _cast(type_, " + ".join(terms))
        if function in ("splice", "pick", "repeated qubit"):
            raise Refusal(codes.UNSUPPORTED("This use of a measured index cannot be written out."))
        if name.isalpha():
            return f"{name}({', '.join(texts[:2])})"
        return f"({name}{first})" if len(texts) == 1 else f"({first} {name} {texts[1]})"


def _type(type_: Type) -> str:
    is_sized = type_.kind in ("int", "uint", "angle", "float") or type_.width > 1
    return (
        f"{type_.kind}[{type_.width}]"
        if is_sized and type_.kind not in ("complex", "duration")
        else type_.kind
    )


def _cast(type_: Type, text: str) -> str:
    return f"(0 + {text})" if type_ == INTEGER else f"{_type(type_)}({text})"


def _joined(bits: Sequence[str]) -> str:
    return " | ".join(f"{bit} << {place}" if place else bit for place, bit in enumerate(bits))


def _constant(constant: Constant) -> str:
    type_, value, _ = constant
    if type_ == BOOL:
        return "true" if value else "false"
    if type_.kind in ("bit", "angle"):
        digits = f'"{value:0{type_.width}b}"'
        return digits if type_.kind == "bit" else _cast(type_, digits)
    if type_.kind == "complex":
        return f"({value.real!r} + {value.imag!r}im)"
    text = f"{value!r}ns" if type_.kind == "duration" else repr(value)
    if type_.width and type_.kind in ("int", "uint"):
        return _cast(type_, text)
    return f"({text})" if text[0] == "-" else text
