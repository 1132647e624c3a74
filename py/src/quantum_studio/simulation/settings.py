"""The planner's rules and the methods' limits. Values depend on them."""

STATE_VECTOR_QUBITS = 26
"""The widest state vector: 1 GiB, the largest array that a page can allocate."""

NARROW_QUBITS = 18
"""Up to this width a state vector is so cheap that no other method is tried first."""

DENSITY_MATRIX_QUBITS = 11
"""The widest density matrix; wider noisy programs run as trajectories."""

STABILIZER_QUBITS = 10_000
"""The widest stabilizer tableau."""

CLIFFORD_TOLERANCE = 1e-13
"""How far a matrix entry may be from a Clifford gate's: π/2 written to 14 digits counts."""

SPARSE_AMPLITUDES = 1 << 20
"""The most non-zero amplitudes of a sparse state."""

SPARSE_TRIAL_AMPLITUDES = 1 << 12
"""The same, for the quick trial that comes before the costlier methods."""

SPARSE_NEGLIGIBLE = 1e-28
"""A probability below which a sparse state's entry is the rounding error of a cancellation."""

BOND_DIMENSION = 96
"""The largest bond of a matrix product state: room above 64, and short of the next doubling."""

BOND_TRIAL_DIMENSION = 12
"""The same, for the quick trial that comes before the full sparse state."""

BOND_NEGLIGIBLE = 1e-26
"""The weight below which what remains of a bond is rounding error, and no part of its rank."""

CALL_WORK = 1 << 37
"""Work of the tableau, the sparse state or the matrix product state in one call."""

STATE_VECTOR_WORK = 1 << 40
"""Work of the state vector, where a gate counts one unit an amplitude however it is fused."""

DENSITY_MATRIX_WORK = 1 << 35
"""Work of the density matrix, past which trajectories are the cheaper way."""

EXACT_BRANCHES = 2048
"""Branches followed for the exact distribution of a program that measures in the middle."""

EXACT_UNRESOLVED = 0.001
"""The probability that may be left on branches not followed before only sampling will do."""

EXACT_LISTED_BITS = 12
"""Up to this many measured bits every outcome is computed, not just those asked for."""

LIGHT_CONE_QUBITS = 14
"""Observables of a wide program are taken one by one when none depends on more qubits than this."""
