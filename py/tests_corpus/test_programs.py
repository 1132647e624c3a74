"""Public programs and known pitfalls, through the command line, against their manifests."""

import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"
COMMAND = Path(sys.executable).with_name("quantum-studio")


@pytest.mark.parametrize("folder", ["pitfalls", "programs"])
def test_every_program_gives_its_manifests_values_or_is_refused_as_it_says(folder):
    check = [sys.executable, SHARED / "checks" / "corpus.py", SHARED / "corpus" / folder]
    done = subprocess.run(
        [*check, "--cli", COMMAND, "--seconds", "10"], capture_output=True, text=True, check=False
    )
    faults = [line for line in done.stdout.splitlines() if not line.startswith("ok")]
    assert done.returncode == 0, "\n".join([*faults, done.stderr])
