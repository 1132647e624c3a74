"""What a circuit depends on that the language does not fix."""

DEFAULT_WIDTH = 64
"""The width of an `int`, `uint`, `float` or `angle` declared with none."""

LONGEST_REPEAT = 100_000
"""A whole power of a program's own gate repeats it. Past this many gates it is one matrix."""

BRANCH_CUT_SLACK = 1e-12
"""An eigenphase this close to -π counts as π, so that rounding does not choose a power's branch."""
