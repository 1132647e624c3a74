"""Counted work: how a host bounds, watches and interrupts a call without touching its value."""

from collections.abc import Callable
from dataclasses import dataclass

SECOND = 1_000_000_000
"""A unit of work is roughly a nanosecond in the page, but it is counted, never timed."""


class Interrupted(Exception):
    """The host's allowance ran out. Unlike a refusal this is no value, and is never sealed."""


@dataclass(slots=True)
class Work:
    """The host's meter for one call. No value may depend on it."""

    allowance: int | None = None
    on_progress: Callable[[str, float], None] | None = None
    spent: int = 0

    def spend(self, units: int) -> None:
        """Declare work before doing it, so that a long step is stopped before it starts."""
        self.spent += units
        if self.allowance is not None and self.spent > self.allowance:
            raise Interrupted

    def progress(self, stage: str, fraction: float) -> None:
        if self.on_progress:
            self.on_progress(stage, fraction)
