"""The energy that this machine's processors use, where Linux exposes their counters (RAPL)."""

from collections.abc import Callable
from pathlib import Path

_POWERCAP = Path("/sys/class/powercap")


def _packages(root: Path) -> list[tuple[int, int]]:
    """Each package's counter and its range, in µJ. Other zones overlap the packages."""
    try:
        return [
            (int((zone / "energy_uj").read_text()), int((zone / "max_energy_range_uj").read_text()))
            for zone in sorted(root.glob("intel-rapl:*"))
            if (zone / "name").read_text().startswith("package")
        ]
    except OSError:
        return []


def start_meter(root: Path = _POWERCAP) -> Callable[[], float | None]:
    """A function that gives the joules used since this call, or None with no readable counter."""
    before = _packages(root)

    def joules() -> float | None:
        after = _packages(root)
        if not before or len(after) != len(before):
            return None
        pairs = zip(before, after, strict=True)
        return sum((end - start) % span for (start, _), (end, span) in pairs) / 1e6

    return joules
