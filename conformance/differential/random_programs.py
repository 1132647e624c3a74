"""Random OpenQASM programs, in families that each reach one part of the engine cheaply."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

Gates = Sequence[tuple[str, int]]
"""Each with its number of qubits. `#` stands for an angle, and `^` for an exponent."""


def _gates(*by_width: str) -> Gates:
    return [(name, at) for at, names in enumerate(by_width, 1) for name in names.split(";")]


CLIFFORD = _gates("h;h;s;sdg;x;y;z;sx;rz(pi/2);ry(-pi/2)", "cx;cx;cz;cy;swap;iswap;rzz(pi/2)")
EXACT = _gates("h;h;t;tdg;s;x", "cx;cx;cz;ch", "ccx;cswap;negctrl @ cx")
CLASSICAL = _gates("x;t;p(#)", "cx;swap;cp(#)", "ccx;cswap", "ctrl(2) @ negctrl @ x")
ROTATIONS = _gates("h;rx(#);ry(#);rz(#);u(#, #, #)", "cx;cx;cz;rzz(#);crx(#);rxx(#)")
ANY = (
    *ROTATIONS,
    *EXACT,
    *_gates(
        "U(#, #, #);u2(#, #);sxdg;inv @ sx;pow(^) @ h;pow(^) @ u3(#, #, #);gpi2(#);r(#, #)",
        "ryy(#);rzx(#);ecr;cu(#, #, #, #);xx_plus_yy(#, #);pow(^) @ swap;ms(#, #, #);csx",
        "ctrl @ rxx(#);ctrl @ pow(^) @ iswap;rccx;negctrl(2) @ ry(#)",
        "c3x;ctrl(3) @ p(#)",
    ),
)
VERSION_2 = _gates("h;t;u3(#, #, #);u1(#);rx(#)", "CX;cu3(#, #, #);cu1(#);rzz(#)", "ccx")

_FUNCTIONS = [
    "sin(#)",
    "cos(1000 * #)",
    "tan(#)",
    "arctan(#)",
    "arcsin(sin(#))",
    "arccos(cos(#))",
    "exp(sin(#))",
    "mod(#, 0.7)",
    "log(2 + cos(#))",
    "sqrt(2 + sin(#))",
    "(1.5 ** sin(#))",
    "float[32](#)",
    "float[16](sin(#))",
    "floor(#)",
    "real((# + 0.3im) * (0.7 - 1.1im))",
    "imag((1.0 + 2.0im) / (# - 0.5im))",
    "real(exp(# * 1.0im))",
    "imag(sqrt(# - 0.2im))",
    "real((0.4 + 0.9im) ** 1.7)",
    "float(angle[9](#))",
    "(7 / 2)",
    "(# / 3)",
]
_FAULTS = (
    "h r[0];",
    "foo q[0];",
    "cx q[0], q[0];",
    "h q[0]",
    "rx(1.0 / 0) q[0];",
    "int big = 2**2**99;",
    "for int i in [0:1000000000] { h q[0]; }",
    "while (c[0] == 0) { c[1] = 1; int k = 1 / int(c[0]); }",
    "float a\U0001e4d0 = 1;",  # A letter since Unicode 15: Python 3.11 does not know it.
    "float \U00010d4a = 1;",  # And one since Unicode 16.
    "h\u00a0q[0];",
    "rx(\u0663) q[0];",
    "float θ = π / 5; rx(θ) q[0];",
)


class Program(NamedTuple):
    width: int
    head: list[str]
    body: list[str]
    tail: list[str]

    def text(self) -> str:
        return "".join(line + "\n" for line in (*self.head, *self.body, *self.tail))


def angle(rng: Random) -> str:
    return rng.choice(
        [f"{rng.uniform(0, 7):.15f}"] * 4
        + [f"-{rng.random():.3f}", f"{rng.randrange(9)} * pi / 8", f"{rng.randrange(99)}e-7"]
    )


def _filled(rng: Random, template: str, number: Callable[[Random], str] = angle) -> str:
    holes = {"#": number, "^": lambda rng: rng.choice(["0.5", "-0.25", "1.7", "3", "1.0 / 3"])}
    return "".join(holes[mark](rng) if mark in holes else mark for mark in template)


def gates(rng: Random, kinds: Gates, qubits: Sequence[int], count: int) -> list[str]:
    fitting = [kind for kind in kinds if kind[1] <= len(qubits)]
    return [
        f"{_filled(rng, name)} {', '.join(f'q[{at}]' for at in rng.sample(qubits, size))};"
        for name, size in (rng.choice(fitting) for _ in range(count))
    ]


def _measured(rng: Random, width: int, body: list[str]) -> Program:
    some = rng.sample(range(width), rng.randint(1, min(width, 7)))
    tails = (
        ["c = measure q;"],
        ["c = measure q;"],
        [],
        [f"c[{bit}] = measure q[{qubit}];" for bit, qubit in enumerate(some)],
        [f"for int i in [{width - 1}:-1:0] {{ c[i] = measure q[i]; }}"],
    )
    return Program(width, [f"qubit[{width}] q;", f"bit[{width}] c;"], body, rng.choice(tails))


def _plain(kinds: Gates, widths: tuple[int, int], most: int) -> Callable[[Random], Program]:
    def make(rng: Random) -> Program:
        width = rng.randint(*widths)
        return _measured(rng, width, gates(rng, kinds, range(width), rng.randint(1, most)))

    return make


def _spread(kinds: Gates, first: str, widths: tuple[int, int]) -> Callable[[Random], Program]:
    """Every qubit is used, since the planner counts no other."""

    def make(rng: Random) -> Program:
        width = rng.randint(*widths)
        return _measured(rng, width, [_filled(rng, first), *gates(rng, kinds, range(width), 20)])

    return make


def _sparse(rng: Random) -> Program:
    width = rng.choice([20, 31, 33, 64, 70])
    opening = ["x q;", *gates(rng, _gates("h;ry(#)"), range(width), 5)]
    return _measured(rng, width, opening + gates(rng, CLASSICAL, range(width), 16))


def _chain(rng: Random) -> Program:
    width = rng.randint(27, 31)
    body = [_filled(rng, "ry(1 + sin(#) / 2) q;")]
    for start in rng.choices(range(width - 3), k=6):
        body += gates(rng, (*ROTATIONS, ("ccx", 3)), range(start, start + 4), 2)
    return _measured(rng, width, body)


def _feed_forward(rng: Random, kinds: Gates, width: int) -> str:
    (a, b), gate = rng.sample(range(width), 2), gates(rng, kinds, range(width), 1)[0]
    return rng.choice(
        [
            f"c[{a}] = measure q[{a}]; if (c[{a}]) {gate}",
            f"c[{a}] = measure q[{b}]; if (c[{a}] ^ c[{b}]) z q[{a}]; else x q[{b}];",
            f"reset q[{a}]; {gate}",
            f"measure q[{a}]; {gate}",
            f"while (c[{a}]) {{ reset q[{a}]; h q[{a}]; c[{a}] = measure q[{a}]; }}",
            f"@wai.max_iterations 3\nwhile (!c[{a}]) {{ {gate} c[{a}] = measure q[{b}]; }}",
        ]
    )


def _dynamic(rng: Random) -> Program:
    kinds, width = rng.choice([CLIFFORD, ROTATIONS]), rng.randint(2, 4)
    body = ["h q;"]
    for _ in range(rng.randint(1, 3)):
        body += [*gates(rng, kinds, range(width), 3), _feed_forward(rng, kinds, width)]
    return _measured(rng, width, body)


def _scattered(rng: Random) -> Program:
    """Shots part so often that each gets a state of its own."""
    width = rng.randint(2, 4)
    turn = [*gates(rng, ROTATIONS, range(width), 2), _feed_forward(rng, ROTATIONS, width)]
    loop = ["for int i in [1:5] {", "ry(1.3) q;", "measure q[0];", *turn, "}"]
    return _measured(rng, width, ["\n".join(loop)])


def _wide_dynamic(rng: Random) -> Program:
    make, kinds = rng.choice([(_sparse, CLASSICAL), (_chain, ROTATIONS), (_WIDE, CLIFFORD)])
    program = make(rng)
    return program._replace(body=[*program.body, _feed_forward(rng, kinds, 3)])


def _function(rng: Random) -> str:
    return _filled(rng, rng.choice(_FUNCTIONS), lambda rng: f"({angle(rng)})")


def _functions(rng: Random) -> Program:
    body = [_filled(rng, f"u(#, #, #) q[{at}];", _function) for at in (0, 1, 0)]
    return _measured(rng, 2, [*body[:2], "cx q[0], q[1];", body[2]])


def _arithmetic(rng: Random) -> Program:
    kind = f"{rng.choice(['int', 'uint'])}[{rng.choice([5, 31, 32, 33, 64, 70])}]"
    body = ["h q;", "c = measure q;", f"{kind} n = {kind}(uint[3](c)) - {rng.randrange(9)};"]
    for operator in rng.choices(["+", "-", "*", "*", "/", "%"], k=4):
        body.append(f"n = n {operator} {rng.randint(1, 1 << rng.choice([3, 33, 62]))};")
    at_run_time = _filled(rng, rng.choice(_FUNCTIONS), lambda _: "(float(n % 100) / 7)")
    body += [
        f"rx({at_run_time}) q[0];",
        "switch (int(n % 3)) { case 0 { h q[1]; } case 1, -1 { x q[2]; } default { sx q[1]; } }",
        f"if (popcount(rotl(c, {rng.randrange(5)}) & ~(c >> 1)) == 1) ry(0.3) q[uint[1](c[0])];",
    ]
    return _measured(rng, 3, body)


def _powers(rng: Random) -> Program:
    inner = " ".join(gates(rng, rng.choice([ANY, EXACT, CLIFFORD]), range(2), 4))
    definition = f"gate g a, b {{ {inner.replace('q[0]', 'a').replace('q[1]', 'b')} }}"
    kinds = (*ROTATIONS[:3], ("pow(^) @ g", 2), ("inv @ g", 2), ("ctrl @ pow(^) @ g", 3))
    program = _measured(rng, 3, ["h q;", *gates(rng, kinds, range(3), 4)])
    return program._replace(head=[*program.head, definition])


def _version_2(rng: Random) -> Program:
    head = ["OPENQASM 2.0;", 'include "qelib1.inc";', "qreg q[3];", "creg c[3];"]
    body = [*gates(rng, VERSION_2, range(3), 8), f"ry(pi / 2^{rng.randrange(5)} + ln(3/2)) q[1];"]
    body += rng.choice([[], ["measure q[0] -> c[0];", "if (c == 1) h q[2];"]])
    return Program(3, head, body, ["measure q -> c;"])


def _faulty(rng: Random) -> Program:
    return _measured(rng, 2, [*gates(rng, EXACT, range(2), 3), rng.choice(_FAULTS)])


_WIDE = _spread(CLIFFORD, "h q;", (30, 80))

FAMILIES: dict[str, Callable[[Random], Program]] = {
    "any gate": _plain(ANY, (1, 6), 16),
    "rotations": _plain(ROTATIONS, (1, 3), 6),
    "clifford": _plain(CLIFFORD, (1, 6), 20),
    "clifford+t": _plain(EXACT, (2, 9), 16),
    "wide clifford": _WIDE,
    "past a density matrix": _spread(ANY, "ry(#) q;", (12, 12)),
    "dense": _spread(ROTATIONS, "ry(1 + sin(#) / 2) q;", (16, 20)),
    "sparse": _sparse,
    "chain": _chain,
    "dynamic": _dynamic,
    "scattered": _scattered,
    "wide dynamic": _wide_dynamic,
    "functions": _functions,
    "arithmetic": _arithmetic,
    "powers": _powers,
    "version 2": _version_2,
    "faulty": _faulty,
}
