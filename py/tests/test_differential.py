"""The short form of the differential run: each family of programs meets each call once."""

import subprocess
import sys
from pathlib import Path
from typing import get_args

from quantum_studio.simulation.values import Method

COMPARE = Path(__file__).resolve().parents[2] / "conformance" / "differential" / "compare.py"


def test_random_answers_give_the_same_bytes_natively_and_in_pyodide():
    command = [sys.executable, COMPARE, "--answers=68", "--hosts=pyodide"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "pyodide: 0 values differ" in done.stdout
    assert all(f"method {method}" in done.stdout for method in get_args(Method))
