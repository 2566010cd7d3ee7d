"""Red7 as the platform sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from games.core.errors import GameError, NotATurn
from games.core.game import Game, Level, Result, State, WrittenRound
from games.core.reading import Json
from games.red7 import computer, notation, stakes, story
from games.red7.cards import ALL_CARDS, names, points
from games.red7.history import Turn, play_on
from games.red7.match import Match, Standing
from games.red7.notation import read_deal, write_deal
from games.red7.position import Phase
from games.red7.rules import TARGETS, Actions, Ending, Rules, Scoring
from games.red7.steps import END, PASS, Step, Verb, parse_steps, written
from games.red7.turns import Draft, Outlook
from games.red7.view import View, view

# Turns in a full match and in one round, by table size, between thrifty players.
FULL_MATCH = {2: 70, 3: 105, 4: 115}
ONE_ROUND = {2: 14, 3: 20, 4: 23}


@dataclass(frozen=True)
class Play(State[View, Turn]):
    round: int
    match: Match
    history: tuple[Turn, ...] = ()

    @property
    def turn(self) -> int | None:
        return self.match.position.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return self.match.standing.scores

    @property
    def resigned(self) -> frozenset[int]:
        return self.match.standing.resigned

    @property
    def result(self) -> Result | None:
        position, cards = self.match.position, self.match.round_cards
        if position.winner is None:
            return None
        return Result((position.winner,), points(cards), names(cards), position.rule)

    @property
    def places(self) -> tuple[int, ...] | None:
        return self.match.places

    @property
    def mid_turn(self) -> bool:
        return self.match.position.phase is not Phase.START

    @property
    def giving_up(self) -> str:
        return str(END if self.mid_turn else PASS)

    @property
    def hopeless(self) -> bool:
        return Draft.of(self.view(self.turn)).outlook is Outlook.OUT

    @property
    def only_turn(self) -> list[str] | None:
        steps = None if self.mid_turn else Draft.of(self.view(self.turn)).only_turn()
        return written(steps) if steps else None

    @property
    def watching(self) -> frozenset[int]:
        return self.match.position.out

    @property
    def at_match_point(self) -> tuple[int, ...]:
        seen = self.view(None)
        if self.mid_turn or (leader := seen.leader) is None:
            return ()
        return (leader,) if stakes.match_point(seen, leader) else ()

    def check_turn(self, steps: Sequence[str]) -> None:
        _whole_turn(self.view(self.turn), steps)

    def may_plan(self, seat: int) -> bool:
        return self.turn not in (None, seat) and seat not in self.match.position.out

    def check_plan(self, seat: int, steps: Sequence[str]) -> None:
        if not self.may_plan(seat):
            raise NotATurn("that seat is not waiting for a turn in this round")
        if _whole_turn(self.view(seat).on_turn(), steps).steps == (PASS,):
            raise NotATurn("a pass never keeps anyone in")

    def still_good(self, lined_up: Sequence[str]) -> bool:
        try:
            return _whole_turn(self.view(self.turn), lined_up).outlook is Outlook.SAFE
        except GameError:
            return False

    def then(self, step: str) -> "Play":
        return Play(self.round, *play_on(self.match, self.history, Step.parse(step)))

    def view(self, seat: int | None) -> View:
        return view(self.match, seat)

    def shuffle(self, random: Random) -> Json:
        return write_deal(self.match.next_standing.shuffle(random))

    def next_round(self, deal: Json) -> "Play":
        return Play(self.round + 1, self.match.next_round(read_deal(deal)))


def _whole_turn(seen: View, texts: Sequence[str]) -> Draft:
    steps = parse_steps(texts)
    if any(step.verb is Verb.RESIGN for step in steps):
        raise NotATurn("a resignation is no part of a turn")
    if not (draft := Draft.of(seen, steps)).ready:
        raise NotATurn("the turn is not finished")
    return draft


class Red7(Game[Rules, View, Turn]):
    name = "red7"
    title = "Red7"
    options = {
        "scoring": tuple(Scoring),
        "actions": (*Actions, "on"),
        "ending": tuple(Ending),
        "target": range(1, 201),
    }
    steps_a_turn = 1.6

    def read_rules(self, data: object) -> Rules:
        return notation.read_rules(data)

    def write_rules(self, rules: Rules) -> Json:
        return notation.write_rules(rules)

    def expected_turns(self, rules: Rules, players: int) -> float:
        share = (rules.target_for(players) or 1.5 * TARGETS[players]) / TARGETS[players]
        return max(FULL_MATCH[players] * share * rules.advanced, ONE_ROUND[players])

    def shuffle(self, rules: Rules, players: int, random: Random) -> Json:
        return write_deal(Standing((0,) * players).shuffle(random))

    def begin(self, rules: Rules, deal: Json) -> Play:
        return Play(1, Match.begin(rules, read_deal(deal)))

    def resume(self, rules: Rules, rounds: Sequence[WrittenRound]) -> Play:
        """Replays nothing: a real deal holds every card still in play, and a palette a player."""
        deal = read_deal(rounds[-1].deal)
        seats, results = range(len(deal.hands)), [r.result for r in rounds[:-1] if r.result]
        standing = Standing(
            scores=tuple(sum(r.points for r in results if seat in r.winners) for seat in seats),
            resigned=frozenset(seat for seat in seats if not deal.palettes[seat]),
            scored=ALL_CARDS.difference(deal.cards),
        )
        return Play(len(rounds), Match.at_round(len(rounds), rules, standing, deal))

    def piles(self, deal: Json) -> list[str]:
        spelt = write_deal(read_deal(deal))
        return [*spelt["hands"], *spelt["palettes"], spelt["deck"]]

    def choose(self, view: View, history: Sequence[Turn], level: Level, seed: int) -> list[str]:
        return written(computer.choose(view, history, level, seed))

    def advise(
        self, view: View, history: Sequence[Turn], played: Sequence[str], seed: int
    ) -> Json | None:
        steps = parse_steps(played)
        if view.phase not in (Phase.START, Phase.DRAWN) or steps[0].verb is Verb.RESIGN:
            return None
        if not (advice := computer.better_turn(view, history, steps, seed)):
            return None
        turn = Draft.of(view)
        while not turn.ready:
            turn = turn.then(steps[len(turn.steps)])
        chances = [advice.chance_played, advice.chance_better]
        told = {"played": written(turn.steps), "better": written(advice.steps)}
        return told | {"chances": chances, "gain": chances[1] - chances[0]}

    def summary(self, state: State[View, Turn]) -> Json:
        return story.summary(match_of(state))

    def story(
        self, players: Sequence[str], rounds: Sequence[tuple[State[View, Turn], State[View, Turn]]]
    ) -> Iterator[str]:
        told = [(match_of(dealt), left.history, match_of(left)) for dealt, left in rounds]
        return story.story(players, told)


def match_of(state: State[View, Turn]) -> Match:
    assert isinstance(state, Play)
    return state.match


RED7 = Red7()
