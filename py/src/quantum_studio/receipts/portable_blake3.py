"""BLAKE3's plain hash for Pyodide, which has no wheel of the native library.

The compression function is written once, over a lane: a Python integer for one chunk, or a numpy
array holding that word of many chunks. Sections are those of the BLAKE3 specification.
"""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

Lane = Any  # int or NDArray[np.uint32]

_IV = (
    *(0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A),
    *(0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19),
)
_PERMUTATION = (2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8)
_COLUMNS_THEN_DIAGONALS = (
    *((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)),
    *((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)),
)
_CHUNK_START, _CHUNK_END, _PARENT, _ROOT = 1, 2, 4, 8
_BLOCK, _CHUNK = 64, 1024
_MASK = 0xFFFFFFFF

_FEWEST_LANES = 8
"""Below this, numpy's cost for each call outweighs doing the lanes together."""


def _compress(
    chain: Sequence[Lane], block: Sequence[Lane], counter: Lane, length: int, flags: int
) -> list[Lane]:
    """§2.2, cut to the chaining value. The counter's high word is 0 below 4 TiB."""
    v = [*chain, *_IV[:4], counter, 0, length, flags]
    for _ in range(7):
        for step, (i, j, k, n) in enumerate(_COLUMNS_THEN_DIAGONALS):
            a, b, c, d = v[i], v[j], v[k], v[n]
            for word, first, second in ((block[2 * step], 16, 12), (block[2 * step + 1], 8, 7)):
                a = (word + a + b) & _MASK
                d = d ^ a
                d = (d >> first | d << (32 - first)) & _MASK
                c = (c + d) & _MASK
                b = b ^ c
                b = (b >> second | b << (32 - second)) & _MASK
            v[i], v[j], v[k], v[n] = a, b, c, d
        block = [block[index] for index in _PERMUTATION]
    return [v[index] ^ v[index + 8] for index in range(8)]


def _chunk(words: Sequence[Lane], size: int, counter: Lane, root: int = 0) -> list[Lane]:
    """§2.4: the chaining value of a chunk of `size` bytes, its words padded to a whole chunk."""
    chain: list[Lane] = list(_IV)
    for start in range(0, max(size, 1), _BLOCK):
        flags = _CHUNK_START * (start == 0) | (_CHUNK_END | root) * (start + _BLOCK >= size)
        block = words[start // 4 : start // 4 + 16]
        chain = _compress(chain, block, counter, min(_BLOCK, size - start), flags)
    return chain


def _one_chunk(data: bytes, counter: int, root: int = 0) -> list[int]:
    return _chunk(struct.unpack("<256I", data.ljust(_CHUNK, b"\0")), len(data), counter, root)


def _leaves(data: bytes) -> list[list[int]]:
    whole = len(data) // _CHUNK
    leaves: list[list[int]] = []
    if whole >= _FEWEST_LANES:
        words = np.frombuffer(data, "<u4", whole * 256).reshape(whole, 256).T.copy()
        chains = _chunk(list(words), _CHUNK, np.arange(whole, dtype=np.uint32))
        leaves = np.stack(chains, axis=1).tolist()
    rest = range(len(leaves) * _CHUNK, len(data), _CHUNK)
    return leaves + [_one_chunk(data[start : start + _CHUNK], start // _CHUNK) for start in rest]


def _parents(nodes: list[list[int]]) -> list[list[int]]:
    """§2.5. Pairing from the left and carrying an odd node up gives the specification's tree."""
    flags = _PARENT | _ROOT * (len(nodes) == 2)
    blocks = [left + right for left, right in zip(nodes[::2], nodes[1::2], strict=False)]
    if len(blocks) >= _FEWEST_LANES:
        words = list(np.array(blocks, np.uint32).T.copy())
        parents: list[list[int]] = np.stack(_compress(_IV, words, 0, _BLOCK, flags), 1).tolist()
    else:
        parents = [_compress(_IV, block, 0, _BLOCK, flags) for block in blocks]
    return parents + nodes[2 * len(blocks) :]


def blake3_digest(data: bytes) -> bytes:
    nodes = [_one_chunk(data, 0, _ROOT)] if len(data) <= _CHUNK else _leaves(data)
    while len(nodes) > 1:
        nodes = _parents(nodes)
    return struct.pack("<8I", *nodes[0])
