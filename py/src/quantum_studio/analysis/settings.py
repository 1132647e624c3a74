"""The ladder's rungs, the compile passes and the estimator's constants. Values depend on them."""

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

ROUNDING_ERROR = 1e-12
"""A computed distance below this is the arithmetic's own."""

BRANCHES = 4096
"""Branches followed through a program that measures in the middle."""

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

QUBIT = "ns-e4"
"""The physical qubit of an estimate by default."""

ERROR_BUDGET = 0.001
"""The probability of failure that an estimate allows by default."""

QUBITS = {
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

SMALL_STATE_QUBITS = 16
"""Up to this width a state vector is cheap enough to explain a result, or to keep for a branch."""

SAMPLED_BRANCHES = 32
"""Seeded shots whose final states are compared where there are too many branches to follow."""

INSTRUMENT_QUBITS = (4, 8)
"""Programs that measure in the middle are compared whole up to the first width, and on seeded
inputs up to the second."""

READOUT_QUBITS = 12
"""Classical work on final measurements is compared on every outcome of up to this many qubits."""

REWRITE_GATES = (50_000, 30)
"""Elementary gates of a miter that is rewritten: so many, and more for each of its own gates."""

NOISY_SAMPLING_WORK = 1 << 35
"""Shots times noisy gates times amplitudes, past which no further stage of sampling is begun.
A stabilizer state counts as 2^6 amplitudes, and no state as more than 2^20."""

LOWERING_CHECK_QUBITS = 8
"""The widest gate, with the qubits that it borrows, whose lowering is checked by its matrix."""
