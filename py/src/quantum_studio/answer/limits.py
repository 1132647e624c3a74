"""The limits of an answer's text and work. They are the same on every host."""

from quantum_studio.work import SECOND

TEXT_CHARACTERS = 16_000_000
"""Of the source, and again of the markers. Room for a program of a million short statements."""

TEXT_LINES = 1_000_000
"""Of the source, and again of the markers. Even a blank line takes time to read."""

LINE_CHARACTERS = 1_000_000
"""Of a statement. It holds a root that lists every statement; a program's lines have no limit."""

NESTING = 32
"""Brackets within brackets, also through names. A real answer nests five deep."""

STATEMENTS = 50_000
"""Lines outside programs that are not blank or comments, and views written inside the root."""

ENTRIES = 400_000
"""Commas and opening brackets in all statements: what parsing will cost, known before it."""

VALUE_CHARACTERS = 2_000_000
"""Of a value with its names filled in, since a few lines can double one many times over."""

SEALS = 64
"""In one answer. Each costs a pass over its values and two signatures."""

SEALED_BYTES = 128_000_000
"""Of canonical text under all of an answer's seals, which is held in memory to be hashed."""

TOTAL_WORK = 300 * SECOND
"""Of all an answer's programs and calls. Enough for a few calls on the widest state vector."""
