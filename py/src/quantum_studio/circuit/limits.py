"""Limits on classical control."""

INTEGER_BITS = 16_384
"""The widest integer: a register as wide as the widest circuit can still be read as a number."""

LOOP_TURNS = 20_000
"""Turns of one unbounded `while` on measured bits. One success in 500 fails it once in 10^17."""

SHOT_TURNS = 200_000
"""Turns of all run-time loops in one shot, so that nesting loops does not multiply the bound."""
