"""What a game shows on a match's page."""

from abc import ABC, abstractmethod
from typing import Generic

from django.utils.safestring import SafeString

from games.game import Rules, State, Turn, View
from games.matches.models import Cause


class Display(ABC, Generic[Rules, View, Turn]):
    template: str  # draws the `board`

    @abstractmethod
    def facts(self, rules: Rules, players: int) -> list[str]: ...

    @abstractmethod
    def board(self, view: View, names: list[str], opened: State[View, Turn] | None) -> object:
        """From a spectator's view, and only in a replay from the state with all that it hid."""

    @abstractmethod
    def deeds(self, turn: Turn, cause: Cause) -> SafeString: ...

    @abstractmethod
    def scored(self, notation: str) -> SafeString: ...

    def keeps_score(self, rules: Rules) -> bool:
        return True
