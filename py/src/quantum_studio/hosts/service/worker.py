"""A worker process: carries out the calls that the service sends, one at a time.

A frame is its length and then a pickle. Both ends are this package, run by the same user.
"""

import gc
import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from typing import BinaryIO, Literal

from quantum_studio.hosts.service.codes import OUT_OF_MEMORY, WORKER_DIED
from quantum_studio.problems import Refusal

LENGTH = struct.Struct("<Q")

Tag = Literal["report", "return", "refusal"]


def frame(message: object) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


@cache
def _channel() -> BinaryIO:
    """Standard output, taken away from anything that might print."""
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return channel


def _send(tag: Tag, content: object) -> None:
    try:
        _channel().write(frame((tag, content)))
        _channel().flush()
    except BrokenPipeError:
        os._exit(0)


def report(event: object) -> None:
    """Tells the service of something before the call returns."""
    _send("report", event)


def _listen(calls: SimpleQueue[bytes]) -> None:
    """On a thread of its own, so that the service's death is seen in the middle of a call."""
    while len(head := sys.stdin.buffer.read(LENGTH.size)) == LENGTH.size:
        calls.put(sys.stdin.buffer.read(*LENGTH.unpack(head)))
    os._exit(0)


def _carry_out(call: Callable[[], object]) -> tuple[Tag, object]:
    try:
        return "return", call()
    except Refusal as refusal:
        return "refusal", refusal.problems
    except MemoryError:
        return "refusal", [OUT_OF_MEMORY("the machine ran out of memory")]
    except Exception as fault:
        traceback.print_exc()
        return "refusal", [WORKER_DIED(f"the engine failed ({type(fault).__name__}); see the log")]


def main() -> None:
    # A process manager signals every process at once, and the job must not fail for that.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _channel()
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    gc.disable()
    from quantum_studio.hosts.service.operations import warm_up

    warm_up()
    gc.freeze()
    gc.enable()
    _send("return", None)
    while True:
        _send(*_carry_out(lambda: pickle.loads(calls.get())()))
