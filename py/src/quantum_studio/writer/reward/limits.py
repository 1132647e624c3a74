"""What one rollout may cost, so that none can stall a batch."""

MAX_SCORED_QUBITS = 20
"""Qubits of a problem, and qubits of a rollout that can affect them."""

MAX_HAMILTONIAN_ENTRIES = 1 << 24
"""Non-zero entries of a Hamiltonian's matrix: 2^qubits for each set of qubits that terms flip."""

MAX_HAMILTONIAN_TERMS = 10_000
"""Terms of a Hamiltonian."""

ROLLOUT_WORK = 4_000_000_000
"""Work of reading and running a rollout, and as much again for optimising it: about a second."""
