"""All that the platform knows of a game. Rules, deals and steps cross it as a record has them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from games.core.errors import NotATurn
from games.core.reading import Json

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MOST_LINED_UP = 3


class Level(StrEnum):
    """Of a computer player."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Result:
    """How a round ended."""

    winners: tuple[int, ...]  # one seat, or two that each get the points
    points: int
    scored: str  # what the points were for, in the game's notation
    rule: str = ""  # a letter by which wins are counted


class Cause(StrEnum):
    """Why a step was taken."""

    PLAYER = "player"
    LINED_UP = "lined-up"
    ONLY_TURN = "only-turn"  # by a setting, and so no sign that the player is there
    FORCED = "forced"
    CLOCK = "clock"
    ORGANISER = "organiser"


CHOSEN = (Cause.PLAYER, Cause.LINED_UP)


@dataclass(frozen=True, slots=True)
class WrittenRound:
    deal: Json = field(hash=False)
    steps: tuple[str, ...] = ()
    seal: str = ""
    result: Result | None = None  # known for a stored round that is over


class Told(Protocol):
    """A turn as everyone at the table saw it."""

    @property
    def seat(self) -> int: ...

    @property
    def last(self) -> int:
        """The index of its last step among the round's."""


Rules = TypeVar("Rules")
View = TypeVar("View")
Turn = TypeVar("Turn", bound=Told)


class State(ABC, Generic[View, Turn]):
    """A match at one moment, with all that is hidden. It never changes."""

    round: int  # counted from 1
    history: tuple[Turn, ...]  # of this round

    @property
    @abstractmethod
    def turn(self) -> int | None:
        """The seat that must act, or None when the round is over."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def resigned(self) -> frozenset[int]: ...

    @property
    @abstractmethod
    def result(self) -> Result | None:
        """Of this round, once it is over."""

    @property
    @abstractmethod
    def places(self) -> tuple[int, ...] | None:
        """By seat, from 1, once the match is over."""

    @property
    @abstractmethod
    def giving_up(self) -> str:
        """The step that closes the mover's turn as it stands, when their time runs out."""

    @abstractmethod
    def then(self, step: str) -> Self:
        """Raises GameError. Between turns, `resign N` is a step of any seat still in the match."""

    @abstractmethod
    def check_turn(self, steps: Sequence[str]) -> None:
        """Raises GameError unless they are the mover's whole turn, or all of it up to a draw.

        It judges from the mover's view, so that a refusal reveals nothing, and consults what a
        replay does not, such as a dictionary. A resignation is no turn.
        """

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """What that seat, or a spectator, may see."""

    @abstractmethod
    def shuffle(self, random: Random) -> Json:
        """A deal for the next round."""

    @abstractmethod
    def next_round(self, deal: Json) -> Self:
        """Raises GameError."""

    @property
    def mid_turn(self) -> bool:
        """Whether the mover has begun a turn and has more to decide in it."""
        return False

    @property
    def hopeless(self) -> bool:
        """Whether the mover can see that giving up is all there is, and so need not be asked."""
        return False

    @property
    def only_turn(self) -> list[str] | None:
        """The mover's turn, if they can see that it is sure to keep them in and no other might."""
        return None

    @property
    def changed_hands(self) -> bool:
        """Whether the last step changed what other seats hold, so that they must be shown."""
        return False

    @property
    def watching(self) -> frozenset[int]:
        """The seats that are out of this round, and follow the rest of it."""
        return frozenset()

    @property
    def at_match_point(self) -> tuple[int, ...]:
        """The seats that a spectator can see to be one step from winning the match."""
        return ()

    def may_plan(self, seat: int) -> bool:
        """Whether that seat waits for a turn that it can line up."""
        return False

    def check_plan(self, seat: int, steps: Sequence[str]) -> None:
        """Raises GameError unless that waiting seat may line the steps up as its next turn."""
        raise NotATurn("no turn can be lined up in this game")

    def still_good(self, lined_up: Sequence[str]) -> bool:
        """Whether a turn that the mover chose beforehand may be played without asking."""
        return False


class Game(ABC, Generic[Rules, View, Turn]):
    name: str  # in options, records and the database
    title: str
    options: Mapping[str, Sequence[str] | range] = {}  # the keys of its rules that players choose
    steps_a_turn: float = 1  # on average, to tell how far a match has come

    @abstractmethod
    def read_rules(self, data: object) -> Rules:
        """A hashable value. Missing keys take their defaults. Raises GameError."""

    @abstractmethod
    def write_rules(self, rules: Rules) -> Json: ...

    @abstractmethod
    def expected_turns(self, rules: Rules, players: int) -> float:
        """In a whole match, from which a league works out its deadlines."""

    @abstractmethod
    def shuffle(self, rules: Rules, players: int, random: Random) -> Json:
        """A deal for the first round."""

    @abstractmethod
    def begin(self, rules: Rules, deal: Json) -> State[View, Turn]:
        """Raises GameError."""

    @abstractmethod
    def piles(self, deal: Json) -> list[str]:
        """The whole deal in the one spelling that its seal is made from. Raises GameError."""

    @abstractmethod
    def choose(self, view: View, history: Sequence[Turn], level: Level, seed: int) -> list[str]:
        """A computer's turn. It runs in a worker process."""

    @abstractmethod
    def advise(
        self, view: View, history: Sequence[Turn], played: Sequence[str], seed: int
    ) -> Json | None:
        """A clearly better turn than the one with which `played` starts, for a review.

        Those with the highest `gain` are shown.
        """

    @abstractmethod
    def summary(self, state: State[View, Turn]) -> Json:
        """What `replay --json` prints."""

    @abstractmethod
    def story(
        self, players: Sequence[str], rounds: Sequence[tuple[State[View, Turn], State[View, Turn]]]
    ) -> Iterator[str]:
        """What `replay` prints, from each round as it was dealt and as it was left."""

    def resume(self, rules: Rules, rounds: Sequence[WrittenRound]) -> State[View, Turn]:
        """The last of a stored match's rounds, as it was dealt."""
        state = self.begin(rules, rounds[0].deal)
        for played, following in pairwise(rounds):
            for step in played.steps:
                state = state.then(step)
            state = state.next_round(following.deal)
        return state

    def sides(self, players: int) -> list[tuple[int, ...]]:
        """The seats that win or lose the match together."""
        return [(seat,) for seat in range(players)]

    def missing_extra(self) -> str | None:
        """The extra of this package that must be installed before the game can be played."""
        return None

    def prepare(self) -> None:
        """Slow work that is done once, as `serve` starts."""


AnyGame = Game[Any, Any, Any]
AnyState = State[Any, Any]
