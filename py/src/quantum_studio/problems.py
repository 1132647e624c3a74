"""Coded problems: what every layer reports, and the exception that carries them."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["dropped", "refused", "warned", "defaulted"]


@dataclass(frozen=True, slots=True)
class Code:
    """A kind of problem. Its id never changes meaning once released (§6)."""

    id: str
    outcome: Outcome
    meaning: str

    def __call__(self, message: str, line: int = 0, column: int = 0) -> "Problem":
        return Problem(self, message, line, column)


@dataclass(frozen=True, slots=True)
class Problem:
    """One occurrence of a code. Lines and columns count from 1; 0 means that there is none."""

    code: Code
    message: str
    line: int = 0
    column: int = 0

    @property
    def is_error(self) -> bool:
        return self.code.outcome in ("dropped", "refused")


class Refusal(Exception):
    """The input cannot be carried out, on any host. A refused call is sealed as its codes."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "; ".join(f"{problem.message} [{problem.code.id}]" for problem in self.problems)
