"""One player's matches: against another, and in all."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Rival = TypeVar("Rival")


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


@dataclass(eq=False, kw_only=True)
class Record(Generic[Rival]):
    played: int = 0
    wins: int = 0
    against: defaultdict[Rival, Tally] = field(default_factory=lambda: defaultdict(Tally))

    def add(self, place: int | None, rivals: Mapping[Rival, int | None], *, present: bool) -> None:
        """A win is outright: above every opponent, by someone who was there."""
        leads = {rival: (theirs or 0) - (place or 0) for rival, theirs in rivals.items()}
        self.played += 1
        self.wins += present and all(lead > 0 for lead in leads.values())
        for rival, lead in leads.items():
            self.against[rival].add(lead)
