"""A method's counted work. It decides refusals, so it is the same on every host."""

from dataclasses import dataclass

from quantum_studio.simulation.state import OutOfReach
from quantum_studio.work import Work


@dataclass(slots=True)
class Budget:
    limit: int
    work: Work
    used: int = 0

    def count(self, units: int) -> None:
        """Count work that its doer declares to the host by itself."""
        self.used += units
        if self.used > self.limit:
            raise OutOfReach("work")

    def spend(self, units: int) -> None:
        self.count(units)
        self.work.spend(units)
