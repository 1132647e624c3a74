"""Which Ed25519 keys and signatures may be checked at all.

Libraries differ on small-order and mixed-order points, on encodings that are not canonical, and on
whether they multiply by the cofactor. With both points of prime order and S reduced, all of them
check the same equation, so every host accepts the same signatures. Sections are RFC 8032's.
"""

from functools import lru_cache

_P = 2**255 - 19
_ORDER = 2**252 + 27742317777372353535851937790883648493


@lru_cache(maxsize=256)
def is_prime_order(encoded: bytes) -> bool:
    """Whether 32 bytes are the canonical encoding (§5.1.2) of a point of the base point's order."""
    y = int.from_bytes(encoded, "little") & (2**255 - 1)
    # y = ±1 are the points of order 1 and 2. They alone have x = 0, and so a second encoding.
    if y >= _P - 1 or y == 1:
        return False
    return _ladder(1 + y, 1 - y, _ORDER) == 0


def _ladder(x: int, z: int, scalar: int) -> int:
    """The Z of a multiple of the point with Montgomery coordinate x/z (RFC 7748 §5): 0 at infinity.

    A y that is on no point lands on the curve's twist, whose order the base point's doesn't divide.
    """
    x2, z2, x3, z3 = 1, 0, x, z
    for bit in bin(scalar)[2:]:
        if bit == "1":
            x2, z2, x3, z3 = x3, z3, x2, z2
        a, b = x2 + z2, x2 - z2
        da, cb = (x3 - z3) * a % _P, (x3 + z3) * b % _P
        aa, bb = a * a % _P, b * b % _P
        x3, z3 = z * (da + cb) ** 2 % _P, x * (da - cb) ** 2 % _P
        x2, z2 = aa * bb % _P, (aa - bb) * (aa + 121665 * (aa - bb)) % _P
        if bit == "1":
            x2, z2, x3, z3 = x3, z3, x2, z2
    return z2


def is_well_formed(key: bytes, signature: bytes) -> bool:
    reduced = int.from_bytes(signature[32:], "little") < _ORDER
    return reduced and is_prime_order(key) and is_prime_order(signature[:32])
