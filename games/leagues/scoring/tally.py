"""One player's matches against another."""

from dataclasses import dataclass


@dataclass
class Tally:
    above: int = 0
    level: int = 0
    below: int = 0

    def add(self, lead: int) -> None:
        self.above += lead > 0
        self.level += lead == 0
        self.below += lead < 0

    @property
    def matches(self) -> int:
        return self.above + self.level + self.below

    @property
    def balance(self) -> str:
        if self.above == self.below:
            return "level"
        return "ahead" if self.above > self.below else "behind"

    def __str__(self) -> str:
        return f"{self._with_halves(self.above)}–{self._with_halves(self.below)}"

    def _with_halves(self, wins: int) -> str:
        whole = wins + self.level // 2
        return f"{whole or ''}½" if self.level % 2 else str(whole)
