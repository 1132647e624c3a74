"""Answers just past each limit and far past it, and answers that grow below the limits."""

import json
from collections.abc import Callable, Iterable

GOOD = """```qasm bell
qubit[2] q;
h q[0];
cx q[0], q[1];
```
good = Histogram(@Sample(bell, 100))
"""
"""Every answer holds this view, which must still be drawn."""


def _lines(lines: Iterable[str]) -> str:
    return "".join(line + "\n" for line in lines)


def _answer(rest: str, *views: str) -> str:
    return f"root = Answer([{', '.join(('good', *views))}])\n{GOOD}{rest}\n"


def _call(call: str, program: str = "qubit[2] q; h q;") -> str:
    view = {"Sample": "Histogram", "Expect": "Expectation", "Check": "Verdict"}
    name = call[1 : call.index("(")]
    return _answer(f"```qasm p\n{program}\n```\nv = {view.get(name, name)}({call})", "v")


def _program(text: str) -> str:
    return _call("@Sample(p, 100)", f"qubit[4] q; bit[4] c;\n{text}")


def _doubling(first: str, step: str, times: int) -> str:
    return first + "\n" + _lines(step.format(at + 1, at) for at in range(times))


def _seals(count: int, program: str) -> str:
    seals = _lines(f"s{at} = Receipt(@Seal([p]))" for at in range(count))
    return _answer(f"```qasm p\n{program}\n```\n{seals}", *(f"s{at}" for at in range(count)))


def _layers(width: int, depth: int) -> str:
    brick = f"for int i in [0:{width - 2}] {{ cx q[i], q[i + 1]; }}"
    return f"qubit[{width}] q; for int d in [1:{depth}] {{ ry(0.3 * d) q; {brick} }}"


def _many_calls(count: int, program: str) -> str:
    views = _lines(f"v{at} = Histogram(@Sample(p, 100, {at}))" for at in range(count))
    return _answer(f"```qasm p\n{program}\n```\n{views}", *(f"v{at}" for at in range(count)))


def _rotations(count: int) -> str:
    turn = "rz(1.0 / i) q[i % 3]; h q; ccx q[0], q[1], q[2];"
    return f"qubit[3] q; for int i in [1:{count}] {{ {turn} }}"


def _outcomes(count: int) -> str:
    intent = {f"{at:016b}": 1 / count for at in range(count)}
    return _call(f"@Check(p, {json.dumps(intent)})", "qubit[16] q; ry(1) q;")


def _observables(count: int) -> str:
    paulis = [f"Z{at % 5} X{5 + at // 5 % 5}" for at in range(count)]
    return _call(f"@Expect(p, {json.dumps(paulis)})", _layers(10, 3))


_FAR_PAIRS = (
    "qubit[26] q; ry(1) q;for int i in [0:9999] { ecr q[i % 26], q[(i + 1 + i / 26 % 25) % 26]; }"
)
_NEVER = "c[0] = measure q[0]; "

PAST: dict[str, tuple[str, Callable[[], str]]] = {
    "text, one line": ("J117", lambda: _answer("// " + "x" * 32_000_000)),
    "text, many lines": ("J117", lambda: _answer(("// " + "x" * 60 + "\n") * 260_000)),
    "text, in a program": ("J117", lambda: _program("h q[0]; // a comment\n" * 900_000)),
    "blank lines": ("J117", lambda: _answer("\n" * 5_000_000)),
    "line": ("J118", lambda: _answer(f'v = Text("{"x" * 1_000_000}")', "v")),
    "nesting": ("J119", lambda: _answer("v = " + "[" * 100_000 + "]" * 100_000)),
    "nesting by names": ("J119", lambda: _answer(_doubling("v0 = 1", "v{} = [v{}]", 2000))),
    "statements": ("J120", lambda: _answer(_lines(f"v{at} = 1" for at in range(60_000)))),
    "entries": ("J122", lambda: _answer(_lines(f"v{at} = [{'1,' * 999}1]" for at in range(900)))),
    "a doubled value": ("J121", lambda: _answer(_doubling("v0 = 1", "v{0} = [v{1}, v{1}]", 30))),
    "seals": ("J061", lambda: _seals(65, "qubit q;")),
    "sealed bytes": ("J061", lambda: _seals(64, "qubit q; // " + "x" * 2_100_000)),
    "total work": ("J067", lambda: _call("@Sample(p, 100)", _FAR_PAIRS)),
    "shapes": ("Q405", lambda: _program(f"array[int, 20000] a = {{{'1, ' * 19_999}1}};")),
    "operators": ("Q405", lambda: _program(f"rx({'1 + ' * 100_000}1) q[0];")),
    "brackets": ("Q402", lambda: _program(f"rx({'(' * 5000}1{')' * 5000}) q[0];")),
    "blocks": ("Q402", lambda: _program("if (c[0]) {" * 100_000 + "}" * 100_000)),
    "recursion": ("Q402", lambda: _program("def f(int n) -> int { return f(n + 1); } f(0);")),
    "forked recursion": (
        "Q401",
        lambda: _program("def f(int n) { if (n > 0) { f(n - 1); f(n - 1); } } f(30);"),
    ),
    "program's statements": ("Q401", lambda: _program("h q[0];" * 1_000_001)),
    "unrolling": ("Q401", lambda: _program("for int i in [0:1000000000000] { h q[0]; }")),
    "unrolling by gates": (
        "Q401",
        lambda: _program(
            _doubling("gate g0 a { h a; }", "gate g{0} a {{ g{1} a; g{1} a; }}", 40) + "g40 q[0];"
        ),
    ),
    "endless while": ("Q401", lambda: _program("int i = 0; while (i >= 0) { i += 1; }")),
    "while on bits": ("Q310", lambda: _program(f"{_NEVER} while (!c[0]) {{ {_NEVER} }}")),
    "integer": ("Q404", lambda: _program("int n = 2**2**99;")),
    "integer's digits": ("Q404", lambda: _program(f"int n = {'9' * 50_000};")),
    "qubits": ("Q403", lambda: _program("qubit[1000000000] r;")),
    "bits": ("Q403", lambda: _program("bit[1000000000] r;")),
    "qubits to simulate": ("J008", lambda: _call("@Sample(p, 100)", _layers(60, 30))),
    "shots": ("J001", lambda: _call("@Sample(p, 1e12)")),
    "sampled bits": ("J001", lambda: _call("@Sample(p, 1000000)", "qubit[5000] q; h q;")),
    "observables": ("J009", lambda: _observables(10_001)),
    "outcomes": ("J030", lambda: _outcomes(4097)),
    "angles": ("J036", lambda: _call("@Compile(p)", _rotations(3000))),
}
"""The code that each must get."""

BELOW: dict[str, tuple[int, Callable[[int], str]]] = {
    "text": (10_000, lambda n: _answer(("// " + "x" * 60 + "\n") * n)),
    "line": (50_000, lambda n: _answer(f'v = Text("{"word " * (n // 5)}")', "v")),
    "statements": (
        1000,
        lambda n: _answer(
            _lines(f'v{at} = Text("words")' for at in range(n)), *(f"v{at}" for at in range(n))
        ),
    ),
    "nesting": (4, lambda n: _program(("if (c[0]) { x q[1];" * n + "}" * n) * 20)),
    "program's statements": (5000, lambda n: _program("h q[0];\nt q[0];\n" * (n // 2))),
    "unrolling": (2000, lambda n: _program(f"for int i in [1:{n}] {{ rx(0.1 * i) q[i % 4]; }}")),
    "recursion": (
        4,
        lambda n: _program(
            "def f(int n, qubit a) { t a; if (n > 0) { f(n - 1, a); } }" + f"f({n}, q[0]);" * 100
        ),
    ),
    "integer": (800, lambda n: _program(f"uint[{n}] n = 1; for int i in [1:1000] {{ n *= 3; }}")),
    "qubits": (
        500,
        lambda n: _call(
            "@Sample(p, 1000)",
            f"qubit[{n}] q; h q[0]; for int i in [1:{n - 1}] {{ cx q[i - 1], q[i]; }}",
        ),
    ),
    "shots": (100_000, lambda n: _call(f"@Sample(p, {n})", _layers(10, 3))),
    "noisy shots": (
        300,
        lambda n: _call(f'@Sample(p, {n}, 1, {{"dephasing": 0.01}})', _layers(12, 2)),
    ),
    "observables": (1000, _observables),
    "outcomes": (400, _outcomes),
    "calls": (100, lambda n: _many_calls(n, _layers(6, 3))),
}
"""A size that is large in use, and the answer at any size."""
