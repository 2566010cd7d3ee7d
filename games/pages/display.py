"""What a game shows on a match's page."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic

from django.utils.safestring import SafeString

from games.game import Rules, State, Turn, View
from games.matches.models import Cause
from games.matches.queries import Table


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
    def board(
        self, table: Table[View, Turn], names: list[str], opened: State[View, Turn] | None
    ) -> object:
        """From a spectator's table, and once the match is over from all that it hid."""

    @abstractmethod
    def deeds(self, turn: Turn, cause: Cause) -> SafeString: ...

    @abstractmethod
    def scored(self, notation: str) -> SafeString: ...

    def keeps_score(self, rules: Rules) -> bool:
        return True
