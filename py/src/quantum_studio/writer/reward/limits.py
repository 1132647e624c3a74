"""What one rollout may cost, so that none can stall a batch."""

MAX_SCORED_QUBITS = 20
"""Qubits of a problem, and those of a rollout that can affect them (J095, J097)."""

MAX_HAMILTONIAN_ENTRIES = 1 << 24
"""Non-zero entries of a Hamiltonian's matrix (J095).

There are 2^qubits for each set of qubits that terms flip.
"""

MAX_HAMILTONIAN_TERMS = 10_000
"""Terms of a Hamiltonian (J095)."""

ROLLOUT_WORK = 4_000_000_000
"""Work of reading and running a rollout (J097).

It is about a second natively, and optimising may take as much again.
"""
