"""A bounded atheris run, seeded with the conformance cases. Arguments go to libFuzzer."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import atheris

CASES = Path(__file__).parents[2] / "conformance" / "answers"
_BOUNDS = ["-max_total_time=60", "-timeout=10", "-rss_limit_mb=1000", "-max_len=4096"]


def fuzz(one_input: Callable[[bytes], None], seeds: list[bytes]) -> None:
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(seeds):
            Path(corpus, str(index)).write_bytes(seed)
        atheris.Setup([sys.argv[0], *_BOUNDS, *sys.argv[1:], corpus], one_input)
        atheris.Fuzz()
