"""Kernels: arithmetic written once, and run on numpy or as WebAssembly SIMD with the same bits.

`python -m quantum_studio.simulation.kernels` prints the WebAssembly text.
"""

from collections.abc import Callable

Run = Callable[[int, int, int, int, int], object]
"""The module's one export: `run(origin, tape, start, end, outer)`, as `wat` describes it."""

_installed: Run | None = None


def install(run: Run) -> None:
    """Use an instance of the module that shares this interpreter's memory, as in the page."""
    global _installed
    _installed = run


def installed() -> Run | None:
    return _installed
