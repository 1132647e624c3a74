"""Time and memory past each limit, and as answers grow tenfold below them. A process a case."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from limit_cases import BELOW, GOOD, PAST

from quantum_studio.answer.jobs import carry_out
from quantum_studio.answer.session import Session

SECONDS, MEGABYTES = 2, 500
GROWTH = 15
"""Tenfold, with room for noise and for a logarithm."""
LEAST = {"seconds": 0.02, "grown": 5}
"""Smaller readings are noise, and count as these."""

IN_PAGE = sys.platform == "emscripten"


def _megabytes() -> float:
    if IN_PAGE:
        import pyodide_js

        return float(pyodide_js._module.memory.buffer.byteLength) / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def _seconds() -> float:
    if IN_PAGE:
        from js import process

        return float(process.cpuUsage().user) / 1e6
    return time.process_time()


def _drawn(text: str) -> Session:
    session = Session()
    session.replace(text)
    while job := session.next_job():
        session.deliver(carry_out(job))
    return session


def measure(name: str, size: int) -> dict[str, Any]:
    """With no size, the case past a limit. Start-up is not timed."""
    text = BELOW[name][1](size) if size else PAST[name][1]()
    _drawn(BELOW[name][1](max(size // 100, 1)) if size else GOOD)
    held, start = _megabytes(), _seconds()
    session = _drawn(text)
    changes = session.changes()
    seconds, found = _seconds() - start, session.evaluation()["diagnostics"]
    return {
        "seconds": seconds,
        "megabytes": _megabytes(),
        "grown": _megabytes() - held,
        "codes": sorted({each["code"] for each in found if each["outcome"] != "warned"}),
        "drawn": (changes["views"].get("good") or {}).get("state") == "drawn",
    }


def _apart(host: list[str], name: str, size: int = 0) -> Any:
    command = [*host, __file__, "--measure", name, str(size)]
    root = Path(__file__).resolve().parent.parent
    return json.loads(subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=True).stdout)


def _past(host: list[str], name: str) -> tuple[bool, str]:
    found = _apart(host, name)
    is_refused = PAST[name][0] in found["codes"] and found["drawn"]
    is_quick = found["seconds"] <= SECONDS and found["megabytes"] <= MEGABYTES
    row = f"{', '.join(found['codes'])} | {found['seconds']:.2f} s | {found['megabytes']:.0f} MB"
    return is_refused and is_quick, row + " | the rest is not drawn" * (not found["drawn"])


def _below(host: list[str], name: str) -> tuple[bool, str]:
    size = BELOW[name][0]
    small, large = _apart(host, name, size), _apart(host, name, 10 * size)
    is_linear = all(large[key] <= GROWTH * max(small[key], least) for key, least in LEAST.items())
    row = (
        f"{size:,} to {10 * size:,} | {small['seconds']:.2f} to {large['seconds']:.2f} s"
        f" | {small['grown']:.0f} to {large['grown']:.0f} MB more"
    )
    return is_linear and not large["codes"], " | ".join([row, *large["codes"]])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the cases to run; by default all")
    parser.add_argument("--page", action="store_true", help="use the page's Python, under Node.js")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        print(json.dumps(measure(arguments.measure[0], int(arguments.measure[1]))))
        return 0
    host = ["node", "--import=tsx", "scripts/python.ts"] if arguments.page else [sys.executable]
    failures = 0
    for title, cases, run in (("past", PAST, _past), ("below", BELOW, _below)):
        for name in (name for name in cases if name in (arguments.names or cases)):
            passed, row = run(host, name)
            failures += not passed
            print(f"{'ok' if passed else 'FAILED'} | {title}: {name} | {row}", flush=True)
    return failures


if __name__ == "__main__" and (failed := main()):
    sys.exit(f"{failed} failed")
