"""How much one analysis call may ask for."""

MAX_INTENT_OUTCOMES = 4096
"""Outcomes that a distribution may name."""

MAX_LOWERED_GATES = 1_000_000
"""Gates of a program once it is lowered, and of a compiled program."""

MAX_SYNTHESISED_ANGLES = 1000
"""Different angles that one compile may approximate; each takes about a tenth of a second."""

MAX_WRITTEN_ANGLES = 2500
"""Different angles of a program before any are merged, so that a hopeless compile ends early."""

EPSILON_RANGE = (1e-10, 0.1)
"""Below this, the rounding of a program's own angles would be a visible part of the bound."""

BUDGET_RANGE = (1e-12, 0.5)
"""The probabilities of failure that an estimate may be asked to allow."""

TOLERANCE_RANGE = (0.0, 0.99)
"""At 1, every distribution would hold."""
