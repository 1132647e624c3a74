"""What a worker does before its memory is kept as a snapshot."""

import gc
import importlib
import json
from typing import Any

from quantum_studio.hosts.page import bridge

_ANSWER = """\
root = Answer([warm, counts, first, check, seal])
```qasm warm
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
h q[0];
ry(pi / 3 + 0.25) q[1];
cx q[0], q[1];
c[0] = measure q[0];
c[1] = measure q[1];
```
counts = Histogram(@Sample(warm, 8))
first = Bloch(@State(warm, 0))
check = Verdict(@Check(warm, {"00": 1}))
seal = Receipt(@Seal([warm, counts]))
"""


def warm_up() -> None:
    """Run one answer, which imports what most need and fills the parser's prediction tables."""
    commands: list[list[object]] = [["open", True], ["replace", _ANSWER, True]]
    while _ask("advance", 0, commands, None)["has_more"]:
        commands = []
    _ask("findings", 0)
    _ask("fixes", _ANSWER)
    _ask("close", 0)
    # An open archive would not outlive the snapshot, and nothing here now is ever garbage.
    importlib.invalidate_caches()
    gc.freeze()


def _ask(entry: str, *arguments: object) -> Any:
    request = json.dumps({"entry": entry, "arguments": arguments, "allowance": None})
    reply = json.loads(bridge.respond(request))
    if reply["state"] != "done":
        raise RuntimeError(reply.get("traceback", reply["state"]))
    return reply["value"]
