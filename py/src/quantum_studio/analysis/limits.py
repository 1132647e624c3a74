"""How much one analysis call may ask for."""

MAX_INTENT_OUTCOMES = 4096
"""Outcomes that a distribution names (J030)."""

MAX_LOWERED_GATES = 1_000_000
"""Gates of a program once it is lowered, and of a compiled program (J036)."""

MAX_SYNTHESISED_ANGLES = 1000
"""Different angles that one compile approximates (J036). Each takes about a tenth of a second."""

MAX_WRITTEN_ANGLES = 2500
"""Different angles before any are merged (J036). A hopeless compile then ends early."""

EPSILON_RANGE = (1e-10, 0.1)
"""A compile's epsilon (J034).

Below it, the rounding of a program's own angles would be a visible part of the bound.
"""

BUDGET_RANGE = (1e-12, 0.5)
"""An estimate's error budget (J038)."""

TOLERANCE_RANGE = (0.0, 0.99)
"""A check's tolerance (J032). At 1, every distribution would hold."""
