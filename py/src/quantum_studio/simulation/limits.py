"""How much one simulation call may ask for."""

MAX_SHOTS = 1_000_000
"""Shots of one sample."""

MAX_SAMPLED_BITS = 1 << 27
"""Shots times the bits that a shot keeps, which bounds the size of the counts."""

MAX_OBSERVABLES = 10_000
"""Observables of one `@Expect`, and basis states of one `@Amplitudes`."""
