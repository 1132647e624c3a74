"""Value revision 1: the settings on which a sealed value depends and that mathematics does not fix.

Stored answers are verified by computing them again, so none of these may change. A change makes the
next revision, beside this one. docs/formats.md says what else belongs to a revision.
"""

REVISION = 1
"""The revision that this engine computes. A stored answer that names another is unchecked."""

# Reading OpenQASM

DEFAULT_WIDTH = 64
"""The width of an `int`, `uint`, `float` or `angle` declared with none."""

LONGEST_REPEAT = 100_000
"""A whole power of a program's own gate repeats it. Past this many gates it is one matrix."""

BRANCH_CUT_SLACK = 1e-12
"""An eigenphase this close to -π counts as π, so that rounding does not choose a power's branch."""

# The planner and the methods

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

SPARSE_KEY_WORDS = 1 << 24
"""Its amplitudes times its qubits in 64-bit words: 128 MiB, which binds past 1,024 qubits."""

SPARSE_TRIAL_AMPLITUDES = 1 << 15
"""The most amplitudes in the quick trial that comes before the costlier methods."""

SPARSE_TRIAL_SHARE = 1 << 9
"""The trial also holds this many times fewer amplitudes than the state vector that it may save."""

SPARSE_NEGLIGIBLE = 1e-28
"""A probability below which a sparse state's entry is the rounding error of a cancellation."""

BOND_DIMENSION = 96
"""The largest bond of a matrix product state: room above 64, and short of the next doubling."""

BOND_TRIAL_DIMENSION = 12
"""The largest bond in the quick trial that comes before the costlier methods."""

BOND_TRIAL_QUBITS = 23
"""From this width the state vector takes long enough for that trial to be worth making."""

BOND_TRIAL_PASSES = 32
"""That trial's work is at most that of so many passes over the state vector that it may save."""

BOND_NEGLIGIBLE = 1e-26
"""The weight below which what remains of a bond is rounding error, and no part of its rank."""

CROWD_QUBITS = 10
"""The most qubits that gates may connect, if every shot is to have a state vector of its own."""

CROWD_FORKS = 8
"""Shots that share states may always part this many times."""

CROWD_CELLS_A_FORK = 2048
"""Each further parting costs as much as this many amplitudes of the shots' own state vectors."""

CROWD_CELLS = 1 << 18
"""The amplitudes of such state vectors that are held at once: 4 MiB."""

CALL_WORK = 1 << 37
"""Work of the tableau, the sparse state or the matrix product state in one call."""

STATE_VECTOR_WORK = 1 << 40
"""Work of the state vector, where a gate counts one unit an amplitude however it is fused."""

DENSITY_MATRIX_WORK = 1 << 35
"""Work of the density matrix, past which trajectories are the cheaper way."""

EXACT_BRANCHES = 2048
"""Branches followed for the exact distribution of a program that measures in the middle."""

EXACT_BRANCH_WORK = 1 << 26
"""Those branches times the work of one gate, which bounds the states that are alive at once."""

EXACT_UNRESOLVED = 0.001
"""The probability that may be left on branches not followed before only sampling will do."""

EXACT_LISTED_BITS = 12
"""Up to this many measured bits every outcome is computed, not just those asked for."""

EXACT_TRIES = 256
"""Past it, this many shots look for the likely outcomes."""

LIGHT_CONE_QUBITS = 14
"""Observables of a wide program are taken one by one when none depends on more qubits than this."""

VANISHING_EXPONENT = -20
"""An amplitude of 2^-20 or less would keep at most three digits, so it carries an exponent."""

# Fusion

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

# Analysis

DISTRIBUTION_TOLERANCE = 0.01
"""The total variation distance that a distribution is allowed by default."""

OPERATOR_TOLERANCE = 1e-9
"""The distance between operators or states that is allowed by default: one reported digit."""

LOOSE_TOLERANCE = 0.1
"""Above this, a tolerance lets plainly wrong programs through, and the verdict is flagged."""

INTENT_SUM_SLACK = 0.02
"""How far from 1 an intent may sum, so that three times 0.33 is taken as thirds."""

SAMPLING_STAGES = (1 << 10, 1 << 13, 1 << 16, 1 << 18)
"""Shots of each try at a distribution that cannot be computed; the first to decide stands."""

SAMPLING_RISK = 0.001
"""The chance that any stage's margin misses the true distance."""

LISTED = 32
"""Outcomes in a verdict, and smells in a critique."""

LISTED_LINES = 6
"""A difference is located only when it is confined to this many lines."""

WHOLE_UNITARY_QUBITS = 6
"""Up to this width, a matrix is cheaper than trying rewrites first."""

UNITARY_QUBITS = 10
"""The widest matrix that is built: 16 MiB."""

SQUARINGS = {6: 20, 7: 8, 8: 5}
"""How often a matrix of up to so many qubits is squared; each time halves the error of its norm."""

BLOCK_GATES = 100_000
"""Gates on one and two qubits, of both programs, that are multiplied out in blocks."""

RANDOM_STATE_QUBITS = 22
"""Past this width a random state's share of one basis state nears the rounding error."""

RANDOM_STATES = 4
"""Seeded inputs that are tried, after the fixed ones."""

RUNG_WORK = 1 << 34
"""Gates times amplitudes for one rung of the ladder, over all its inputs."""

WIDE_INPUT_WORK = 1 << 31
"""Work of one method on programs too wide for a state vector."""

SLIP_GATES = 5000
"""Slips, and a plainer witness, are looked for up to this many gates: each costs a comparison."""

SLIP_SWAP_BITS = 10
"""Every pair of bits is tried as a swap in keys up to this wide."""

SLIP_FLIPS = 4
"""The likeliest intended outcomes, each tried as the likeliest found with bits flipped."""

ROUNDING_ERROR = 1e-12
"""A computed distance below this is the arithmetic's own."""

BRANCHES = 4096
"""Branches followed through a program that measures in the middle."""

BRANCH_BYTES = 1 << 28
"""Of the states of the branches that wait to be followed."""

BRANCH_NEGLIGIBLE = 1e-22
"""A branch this unlikely is not followed; its probability is counted as unresolved."""

LOOK_BACK = (1 << 20, 64)
"""Rotations that folding may look past in search of a merge: at first, and more for each one."""

EPSILON = 1e-6
"""The distance that a compile is allowed by default."""

T_PER_ROTATION = 50
"""About what a word takes, to weigh rotations against T gates when a stretch is built again."""

FIRST_SHARES = 1.5
"""A word is first allowed this many times its share of epsilon; it takes about 0.7 of that."""

SYNTHESIS_LIBRARY = "1.2.0"
"""The version of pygridsynth; another may choose other words."""

SYNTHESIS_DIGITS = 60
"""One precision for every word: pygridsynth caches its constants at the first that it sees."""

MODEL_ERRORS = (1e-4, 5e-3, 1e-2)
"""The fidelity model's error rates: a one-qubit gate, a two-qubit gate, a readout."""

PHYSICAL_QUBIT = "ns-e4"
"""The physical qubit of an estimate by default."""

ERROR_BUDGET = 0.001
"""The probability of failure that an estimate allows by default."""

PHYSICAL_QUBITS = {
    "ns-e3": (50, 100, 1e-3, 1e-3),
    "ns-e4": (50, 100, 1e-4, 1e-4),
    "us-e3": (100_000, 100_000, 1e-3, 1e-6),
    "us-e4": (100_000, 100_000, 1e-4, 1e-6),
}
"""Gate and measurement times in nanoseconds, then Clifford and T error rates (Beverland et al.)."""

SURFACE_CODE = (0.03, 0.01)
"""A patch of distance d fails a cycle with probability a·(p/p*)^((d+1)/2): a, and p*."""

MAX_CODE_DISTANCE = 49
"""The largest patch that an estimate considers."""

FRONTIER_POINTS = 24
"""Points of a frontier."""

FRONTIER_DISTANCES = 3
"""A frontier's slower machines need larger patches; so many larger distances are tried."""

FACTORY_ROUNDS = 3
"""The most rounds of distillation in a T factory."""

FACTORY_RISK = 0.01
"""The chance that a factory's run gives no T state."""

SMALL_STATE_QUBITS = 16
"""Up to this width a state vector is cheap enough to explain a result, or to keep for a branch."""

SAMPLED_BRANCHES = 32
"""Seeded shots whose final states are compared where there are too many branches to follow."""

INSTRUMENT_QUBITS = (4, 8)
"""Programs that measure in the middle are compared whole up to the first width, and on seeded
inputs up to the second."""

INSTRUMENT_RECORDS = 256
"""Values of the bits for which that comparison keeps a mixed state."""

READOUT_QUBITS = 12
"""Classical work on final measurements is compared on every outcome of up to this many qubits."""

REWRITE_GATES = (50_000, 30)
"""Elementary gates of a miter that is rewritten: so many, and more for each of its own gates."""

NOISY_SAMPLING_WORK = 1 << 35
"""Shots times noisy gates times amplitudes, past which no further stage of sampling is begun.
A stabilizer state counts as 2^6 amplitudes, and no state as more than 2^20."""

LOWERING_CHECK_QUBITS = 8
"""The widest gate, with the qubits that it borrows, whose lowering is checked by its matrix."""
