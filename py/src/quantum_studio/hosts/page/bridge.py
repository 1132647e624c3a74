"""JSON in, JSON out: the one function that a worker calls."""

import json
import random
import traceback
from collections.abc import Callable
from functools import partial
from time import monotonic

from quantum_studio.answer.diagnostics import diagnostic
from quantum_studio.hosts.page import entries
from quantum_studio.problems import Refusal
from quantum_studio.work import Interrupted, Work

OnProgress = Callable[[str, float], None]

_PROGRESS_SECONDS = 0.1


def wake(on_progress: OnProgress) -> Callable[[str], str]:
    """Start a worker, perhaps from a snapshot that many others started from."""
    random.seed()
    return partial(respond, on_progress=on_progress)


def respond(request: str, on_progress: OnProgress | None = None) -> str:
    """Answer `{"entry", "arguments", "allowance"}` with a `Reply` of web/engine/protocol.ts."""
    asked = json.loads(request)
    work = Work(asked["allowance"], _spaced(on_progress) if on_progress else None)
    try:
        value = entries.call(asked["entry"], asked["arguments"], work)
        return json.dumps({"state": "done", "value": value}, allow_nan=False, separators=(",", ":"))
    except Refusal as refusal:
        problems = [diagnostic(problem) for problem in refusal.problems]
        return json.dumps({"state": "refused", "problems": problems})
    except Interrupted:
        return json.dumps({"state": "interrupted"})
    except MemoryError:
        return json.dumps({"state": "out-of-memory"})
    except Exception:  # The worker serves other answers too, so it reports a fault and goes on.
        return json.dumps({"state": "failed", "traceback": traceback.format_exc()})


def _spaced(on_progress: OnProgress) -> OnProgress:
    due = monotonic() + _PROGRESS_SECONDS

    def report(stage: str, fraction: float) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _PROGRESS_SECONDS
            on_progress(stage, float(fraction))

    return report
