"""Fuzzes the task reader: any text gives a task or a coded refusal. Usage: task.py [-runs=N]"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["quantum_studio.writer"]):
    from quantum_studio.problems import Refusal
    from quantum_studio.work import SECOND, Interrupted, Work
    from quantum_studio.writer.evaluation.tasks import tasks
    from quantum_studio.writer.task import check_task, read_task

WITH_CASES = {
    "format": "wai.quantum.exercise/1",
    "task": "Turn.",
    "starter": "qubit q;",
    "intent": {"prepares": "input float a; qubit q; ry(a) q;"},
    "cases": [{"inputs": {"a": 0.5, "b": [[1], [2]]}, "intent": [{"0": 1}]}],
    "constraints": {"max_depth": 1, "max_t_count": 0, "no_smells": True},
}


def read_one(data: bytes) -> None:
    try:
        task = read_task(data.decode(errors="replace"), Work(SECOND))
    except Refusal as refusal:
        assert refusal.problems[0].code.id in ("J081", "J031")
    except Interrupted:
        pass
    else:
        assert check_task(task) == task


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as seeds:
        for number, seed in enumerate([WITH_CASES, *tasks()]):
            Path(seeds, str(number)).write_text(json.dumps(seed))
        bounds = ["-seed=1", "-max_total_time=30", "-max_len=2048", "-timeout=20"]
        atheris.Setup([sys.argv[0], *bounds, *sys.argv[1:], seeds], read_one)
        atheris.Fuzz()
