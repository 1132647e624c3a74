"""The fusion rule. It decides the order of rounding, so a value depends on it, if very rarely."""

FUSION = True
"""Whether gates are merged and reordered. Without it each is applied alone, as its matrix."""

NEGLIGIBLE_WEIGHT = 1e-30
"""The squared size below which part of a fused gate is rounding error, and is taken as 0."""

NEGLIGIBLE_PROBABILITY = 1e-15
"""A density matrix's probabilities are differences, so this much is left of an exact 0."""

QUEUED_GATES = 2048
"""How many gates, or the operations they become, are planned together."""

MERGED_BITS = 16
"""From 2^16 lanes, multiplying out a run of operations on two axes saves more than it takes."""

UNBLOCKED_BITS = 19
"""A state of up to 2^19 lanes, 8 MiB, stays in cache as it is."""

BLOCK_BITS = 15
"""A larger one is worked on in blocks of 512 KiB."""

RUN_BITS = 4
"""A block is made of runs of at least 256 bytes, so that memory is read in whole cache lines."""

LOOK_AHEAD = 256
"""How many operations may be put off before a pass over the state is closed."""

TAPE_BITS = 18
"""The largest table of summed weights, 4 MiB; it is also at most 1/32 of a large state."""
