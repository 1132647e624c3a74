"""BLAKE3, as lowercase hex."""

import sys


def digest(data: bytes) -> str:
    if sys.platform == "emscripten":
        from quantum_studio.receipts.portable_blake3 import blake3_digest

        return blake3_digest(data).hex()
    from blake3 import blake3

    return blake3(data).hexdigest()
