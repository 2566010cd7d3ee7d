"""What a game shows on a match's page."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic

from django.utils.safestring import SafeString

from games.core.game import Cause, Rules, State, Turn, View

SHORT_NAME = 5  # letters


@dataclass(frozen=True)
class Terms:
    """The phrases that hold a game's own word for a round."""

    one: str  # with its %(number)s
    several: str
    sealed: str
    dealt: str
    unsound: str

    def numbered(self, number: int) -> str:
        return self.one % {"number": number}


@dataclass(frozen=True)
class Shown(Generic[View, Turn]):
    """A round as a spectator sees it."""

    view: View
    history: list[Turn]
    names: list[str]
    short_names: list[str]
    departures: list[str]  # how each seat has left the match, if it has
    opened: State[View, Turn] | None  # all that it hid, once the match is over


class Display(ABC, Generic[Rules, View, Turn]):
    template: str  # draws the `board`

    @abstractmethod
    def facts(self, rules: Rules, players: int) -> list[str]: ...

    @abstractmethod
    def terms(self) -> Terms: ...

    @abstractmethod
    def round_won(self, winners: int) -> str:
        """A phrase with their %(name)s, and the number of the %(round)d."""

    @abstractmethod
    def board(self, table: Shown[View, Turn]) -> object: ...

    @abstractmethod
    def deeds(self, turn: Turn, cause: Cause) -> SafeString: ...

    @abstractmethod
    def scored(self, notation: str) -> SafeString: ...

    def keeps_score(self, rules: Rules) -> bool:
        return True
