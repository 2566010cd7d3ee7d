"""Red Seven as the platform sees it."""

from collections.abc import Iterator, Sequence
from random import Random

from games.core.game import Game, Level, State
from games.core.reading import Json
from games.words import dictionary
from games.words.box import Rules, read_rules, write_rules
from games.words.computer.levels import choose
from games.words.computer.review import advise
from games.words.contract import DEALS, TURNS, teams
from games.words.deal import piles, read_deal, shuffled, write_deal
from games.words.history import Turn
from games.words.match import Match
from games.words.story import story, summary
from games.words.view import View

CALLS_EACH = 2  # in a typical auction


class Words(Game[Rules, View, Turn]):
    name = "words"
    title = "Red Seven"

    def read_rules(self, data: object) -> Rules:
        return read_rules(data)

    def write_rules(self, rules: Rules) -> Json:
        return write_rules(rules)

    def expected_turns(self, rules: Rules, players: int) -> float:
        return DEALS * (CALLS_EACH * players + TURNS)

    def shuffle(self, rules: Rules, players: int, random: Random) -> Json:
        return write_deal(shuffled(rules.tiles, players, random))

    def begin(self, rules: Rules, deal: Json) -> Match:
        return Match.begin(rules, read_deal(deal))

    def piles(self, deal: Json) -> list[str]:
        return piles(read_deal(deal))

    def choose(self, view: View, history: Sequence[Turn], level: Level, seed: int) -> list[str]:
        return [choose(view, level, seed)]

    def advise(
        self, view: View, history: Sequence[Turn], played: Sequence[str], seed: int
    ) -> Json | None:
        return advise(view, played)

    def summary(self, state: State[View, Turn]) -> Json:
        return summary(_match(state))

    def story(
        self, players: Sequence[str], rounds: Sequence[tuple[State[View, Turn], State[View, Turn]]]
    ) -> Iterator[str]:
        return story(players, [(_match(dealt), _match(left)) for dealt, left in rounds])

    def sides(self, players: int) -> list[tuple[int, ...]]:
        return teams(players)

    def missing_extra(self) -> str | None:
        return None if dictionary.installed() else dictionary.EXTRA

    def prepare(self) -> None:
        if dictionary.installed():
            dictionary.prepare()


def _match(state: State[View, Turn]) -> Match:
    assert isinstance(state, Match)
    return state


WORDS = Words()
