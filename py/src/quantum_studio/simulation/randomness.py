"""The random stream: Philox4x32-10 (Salmon et al., SC 2011) of (seed, shot, kind, ordinal).

A counter-based generator has no state, so a shot's numbers do not depend on the method, on the
order in which shots are run, or on how many others there are.
"""

from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quantum_studio.simulation.state import Floats

Kind = Literal[
    "measurement",
    "reset",
    "depolarizing_1q",
    "depolarizing_2q",
    "amplitude_damping",
    "dephasing",
    "readout",
    "input",
]
KINDS: dict[Kind, int] = {kind: number for number, kind in enumerate(get_args(Kind))}

Words = NDArray[np.uint64]

_LOW = 0xFFFFFFFF
_MULTIPLIERS = (0xD2511F53, 0xCD9E8D57)
_KEY_STEPS = (0x9E3779B9, 0xBB67AE85)


def philox(counter: tuple[Words, ...], key: int) -> tuple[Words, ...]:
    """Four 32-bit words from four, each held in a 64-bit array; `key` has 64 bits."""
    a, b, c, d = counter
    low_key, high_key = key & _LOW, key >> 32
    for _ in range(10):
        first, second = a * _MULTIPLIERS[0], c * _MULTIPLIERS[1]
        a, c = (second >> 32) ^ b ^ low_key, (first >> 32) ^ d ^ high_key
        b, d = second & _LOW, first & _LOW
        low_key, high_key = (low_key + _KEY_STEPS[0]) & _LOW, (high_key + _KEY_STEPS[1]) & _LOW
    return a, b, c, d


def uniforms(seed: int, kind: Kind, ordinal: ArrayLike, shots: ArrayLike) -> Floats:
    """A number in [0, 1) for each shot index in `shots`; `ordinal` is broadcast against it."""
    ordinals = np.array(ordinal, np.uint64, ndmin=1)
    counter = (
        np.array(shots, np.uint64, ndmin=1),
        ordinals & _LOW,
        ordinals >> 32,
        np.array([KINDS[kind]], np.uint64),
    )
    high, low, _, _ = philox(counter, seed)
    return ((high << 21) | (low >> 11)).astype(np.int64).astype(np.float64) / (1 << 53)
