"""The options that a match is played with."""

from dataclasses import dataclass
from enum import StrEnum

HAND_SIZE = 7
TARGETS = {2: 40, 3: 35, 4: 30}


class Scoring(StrEnum):
    ADVANCED = "advanced"
    BASIC = "basic"


class Actions(StrEnum):
    """Whether the odd cards have actions, and from which edition."""

    OFF = "off"
    V1_3 = "v1.3"
    V1_1 = "v1.1"
    BOOKLET = "booklet"

    @classmethod
    def _missing_(cls, value: object) -> "Actions | None":
        return cls.V1_3 if value == "on" else None

    @property
    def must_lead_with(self) -> tuple[int, ...]:
        """The numbers that may be played only in a turn that ends with the mover leading."""
        return _MUST_LEAD_WITH.get(self, ())


_MUST_LEAD_WITH = {Actions.BOOKLET: (1,), Actions.V1_3: (1, 7)}


class Ending(StrEnum):
    STANDARD = "standard"
    DECK = "deck"
    RESHUFFLE = "reshuffle"


@dataclass(frozen=True, slots=True)
class Rules:
    scoring: Scoring = Scoring.ADVANCED
    actions: Actions = Actions.OFF
    ending: Ending = Ending.STANDARD
    target: int | None = None

    @property
    def advanced(self) -> bool:
        return self.scoring is Scoring.ADVANCED

    def target_for(self, players: int) -> int | None:
        """The score that ends a match begun by so many players, if any score does."""
        if not self.advanced or self.ending is Ending.DECK:
            return None
        return self.target or TARGETS[players]
