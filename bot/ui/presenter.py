"""What the chat needs from a game: its screens, and its turns as they are typed and tapped."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from bot.ui.composing import Composing
from bot.ui.screen import Screen
from games.core.game import Cause, Rules, Turn, View
from games.core.reading import Json
from games.matches.queries import Table


class Dial(NamedTuple):
    """An option in a lobby, which each tap moves on to its next value."""

    label: str
    key: str
    now: str
    names: Mapping[Any, str]


class Judged(NamedTuple):
    packed: str
    sure: bool  # if not, the player is shown the turn and asked


class Presenter(ABC, Generic[Rules, View, Turn]):
    """A turn travels packed: about 30 ASCII characters without a colon, to fit in a button."""

    verbs: Collection[str]  # the commands that type a turn
    opening_verbs: Collection[str]  # those that need no slash, even with more words after them
    costly_verbs: Collection[str] = ()  # those that are confirmed when typed without a slash

    @abstractmethod
    def pack(self, steps: Sequence[str]) -> str: ...

    @abstractmethod
    def unpack(self, packed: str) -> list[str]: ...

    @abstractmethod
    def guess_verb(self, text: str) -> str | None:
        """The command, if a private message that names none looks like a turn."""

    @abstractmethod
    def read(self, verb: str, text: str) -> str:
        """A typed turn, packed. Raises Refusal."""

    @abstractmethod
    def judge(self, table: Table[View, Turn], packed: str) -> Judged:
        """A turn that was typed, perhaps out of turn. Raises Refusal."""

    @abstractmethod
    def hand(self, table: Table[View, Turn], composing: Composing | None) -> Screen: ...

    @abstractmethod
    def table(self, table: Table[View, Turn]) -> Screen: ...

    @abstractmethod
    def result(self, table: Table[View, Turn], *, last: bool) -> Screen:
        """The end of a round; with `last`, of the match too."""

    @abstractmethod
    def explain(self, table: Table[View, Turn]) -> Screen:
        """The details behind a match's result, which take its place and lead back to it."""

    @abstractmethod
    def why(self, table: Table[View, Turn]) -> Screen:
        """What the group's table links to, as text, with the deal's seal."""

    @abstractmethod
    def did(self, turn: Turn, cause: Cause) -> str:
        """In a few words, as in "played R7"."""

    @abstractmethod
    def advice(self, table: Table[View, Turn], found: Json) -> str:
        """A paragraph of a review, from what the game's `advise` found."""

    @abstractmethod
    def rules(self, rules: Rules, players: int | None) -> str: ...

    @abstractmethod
    def summary(self, rules: Rules, players: int) -> str:
        """The rules in a line or two, for a lobby."""

    @abstractmethod
    def out_of_time(self) -> str:
        """The rule for it."""

    @abstractmethod
    def app_table(self, table: Table[View, Turn]) -> Json:
        """All that the Mini App draws the board from, with the first of the player's choices."""

    @abstractmethod
    def app_choices(self, table: Table[View, Turn], steps: Sequence[str]) -> Json:
        """What follows from a turn begun like that. Raises Refusal."""

    @abstractmethod
    def app_texts(self) -> dict[str, str]:
        """The words of the game's script, by the keys that it asks for."""

    def dials(self, rules: Rules) -> list[Dial]:
        return []

    def rounds_won(self, by_rule: Mapping[str, int]) -> str | None:
        """A paragraph of /stats, from how many rounds were won under each `Result.rule`."""
        return None

    def on_resigning(self, players: int) -> str | None:
        """What it means for the others, if there is anything to say."""
        return None
