"""Fuzz the markers: whatever follows a source, only its true receipt verifies."""

import json

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["quantum_studio"]):
    from quantum_studio.answer.evaluation import seal, verify
    from quantum_studio.receipts.native import Key

SOURCE = "root = Answer([seal])\n```qasm p\nqubit q;\n```\nseal = Receipt(@Seal([p]))\n"
STORED = seal(SOURCE, Key(bytes(32)))
RECEIPT = verify(STORED)["seals"][0]["receipt"]


def one_input(markers: bytes) -> None:
    found = verify(SOURCE.encode() + b"]]>wai:" + markers)
    json.dumps(found, allow_nan=False)
    assert found["status"] != "verified" or found["seals"][0]["receipt"] == RECEIPT


if __name__ == "__main__":
    fuzz(one_input, [STORED.removeprefix(SOURCE + "]]>wai:").encode()])
