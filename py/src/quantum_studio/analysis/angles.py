"""Angles of one-qubit gates, and the elementary gates that the passes work on.

A lowered circuit has only `h x y z s sdg t tdg p` and `cx`, and is right up to a global phase.
"""

import math

from quantum_studio.circuit.gates import Matrix
from quantum_studio.circuit.model import Gate
from quantum_studio.portable import cis, eighth_turns, evaluate, squared, times

PHASES = {
    "z": math.pi,
    "s": math.pi / 2,
    "sdg": -math.pi / 2,
    "t": math.pi / 4,
    "tdg": -math.pi / 4,
}
"""The gates that are `p` of a fixed angle."""

NEGLIGIBLE = 1e-28
"""A squared magnitude that is only rounding error."""

_EIGHTHS = ((), ("t",), ("s",), ("s", "t"), ("z",), ("z", "t"), ("sdg",), ("tdg",))


def argument(value: complex) -> float:
    return evaluate("atan2", value.imag, value.real)


def magnitude(value: complex) -> float:
    return math.sqrt(squared(value))


def wrap(angle: float) -> float:
    """The same angle in [-π, π]. Many turns of the float nearest 2π would add up to an error."""
    return math.remainder(angle, math.tau) if abs(angle) <= 16 else argument(cis(angle))


def phase(angle: float, qubit: int) -> list[Gate]:
    """`p(angle)` as elementary gates: by name where it has one."""
    if (eighths := eighth_turns(angle)) is None:
        return [Gate("p", (qubit,), (wrap(angle),))]
    return [Gate(name, (qubit,)) for name in _EIGHTHS[eighths]]


def cx(control: int, target: int) -> Gate:
    return Gate("x", (target,), (), (control,))


def euler(rows: Matrix) -> tuple[float, float, float, float]:
    """The parameters of the `u` gate with this matrix."""
    (a, b), (c, d) = rows
    if squared(c) < NEGLIGIBLE:
        return 0.0, 0.0, argument(times(d, a.conjugate())), argument(a)
    if squared(a) < NEGLIGIBLE:
        return math.pi, 0.0, argument(times(-b, c.conjugate())), argument(c)
    theta = 2 * evaluate("atan2", magnitude(c), magnitude(a))
    # The phases of small entries are imprecise, so the large entries fix the last angle.
    lam = times(d, c.conjugate()) if squared(a) > 0.5 else times(-b, a.conjugate())
    return theta, argument(times(c, a.conjugate())), argument(lam), argument(a)
