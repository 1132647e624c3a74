import random

import pytest
from blake3 import blake3

from quantum_studio.receipts.digest import digest
from quantum_studio.receipts.portable_blake3 import blake3_digest

# From the BLAKE3 team's test_vectors.json, whose input repeats the bytes 0 to 250.
PUBLISHED = {
    0: "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262",
    1: "2d3adedff11b61f14c886e35afa036736dcd87a74d27b5c1510225d0f592e213",
    1024: "42214739f095a406f3fc83deb889744ac00df831c10daa55189b5d121c855af7",
    1025: "d00278ae47eb27b34faecf67b4fe263f82d5412916c1ffd97c8cb7fb814b8444",
    102400: "bc3e3d41a1146b069abffad3c0d44860cf664390afce4d9661f7902e7943e085",
}


@pytest.mark.parametrize(("size", "expected"), PUBLISHED.items())
def test_published_vectors(size, expected):
    data = bytes(index % 251 for index in range(size))
    assert digest(data) == blake3_digest(data).hex() == expected


@pytest.mark.parametrize("chunks", [0, 1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 100])
def test_the_portable_hash_is_the_native_one_at_every_edge(chunks):
    for extra in (0, 1, 63, 64, 65, 1023):
        data = random.Random(chunks).randbytes(1024 * chunks + extra)
        assert blake3_digest(data) == blake3(data).digest()
