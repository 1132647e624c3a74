"""Limits on a program. They are counted, so a program is refused on every host or on none."""

CHARACTERS = 16_000_000
"""The text of a program: room for a million short statements."""

SHAPE_CHARACTERS = 60_000
"""All distinct shapes of statement together. The grammar reads each once, and it is slow."""

OPERATORS = 300
"""Operators in one statement. Each is a level of the tree that the parser recurses over."""

NESTING = 48
"""Brackets within brackets, and blocks within blocks, as written."""

FRAMES = 100
"""Calls, loops and run-time branches within each other. It bounds a circuit's nesting."""

DEPTH = 600
"""Expressions and blocks that are open at once, through all calls. It bounds Python's stack."""

STATEMENTS = 1_000_000
"""Statements as written, and again once loops, calls, gates and broadcasts are unrolled."""

UNFORESEEN_STATEMENTS = 80_000
"""Those of them that cannot be counted without running them: in a `while`, in recursion, or in a
loop with an early exit. Running is the only way to refuse such a program, and it must be quick,
so a long statement or a call counts as several."""

QUBITS = 20_000
"""Four times what the widest method simulates; a wider circuit could not be drawn either."""

BITS = 100_000
"""Global bits, and the size of any one register or array."""

SCRATCH_BITS = 1_000_000
"""Storage for values that depend on measurements. Each branch of a run holds a copy."""

POWER_QUBITS = 6
"""The widest gate whose fractional power is taken, by diagonalising its matrix."""

PROBLEMS = 50
"""Errors reported for one program; a repair needs no more."""
