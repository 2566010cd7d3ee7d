"""Finds the best turn by playing each one out on many guesses at the hidden cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from math import ceil, exp, log2, sqrt
from random import Random

from games.red7.cards import ALL_CARDS
from games.red7.computer.habits import Habit, builder, thrifty
from games.red7.computer.hidden import Hidden
from games.red7.computer.options import cost, giving_up, options
from games.red7.computer.piles import RULES, Pile, pile, scored
from games.red7.computer.playout import Playout
from games.red7.history import Turn
from games.red7.rules import HAND_SIZE, Ending
from games.red7.steps import Steps, Verb
from games.red7.turns import Draft
from games.red7.view import View

# What a round's winner scores, roughly.
POINTS_A_ROUND, CARDS_A_ROUND = 12, 3


def chance(view: View, winner: int, points: int, cards: int) -> float:
    """The viewer's chance once `winner` has scored so many points with so many cards."""
    if not view.rules.advanced:
        return float(winner == view.seat)
    scores = {seat: view.standing.scores[seat] for seat in view.standing.remaining}
    scores[winner] += points
    highest = max(scores.values())
    goals = [] if view.target is None else [float(view.target)]
    if view.rules.ending is not Ending.RESHUFFLE:
        spare = len(ALL_CARDS - view.standing.scored) - cards - (HAND_SIZE + 1) * len(scores)
        rounds_left = max(0, 1 + spare // CARDS_A_ROUND)
        goals.append(highest + rounds_left * POINTS_A_ROUND / len(scores))
    goal = min(goals)
    if highest >= goal:
        odds = {seat: float(score == highest) for seat, score in scores.items()}
    else:
        # A race. The root of the time that n wins take is about normal, around the root of n.
        roots = {seat: sqrt((goal - got) / POINTS_A_ROUND + 0.5) for seat, got in scores.items()}
        odds = {seat: exp(2.4 * (min(roots.values()) - root)) for seat, root in roots.items()}
    assert view.seat is not None
    return odds[view.seat] / sum(odds.values())


MOST_OPTIONS = 48
WORK_A_DEAL = 3


@dataclass(frozen=True, slots=True)
class Option:
    """What a turn leaves on the table, before any draw. Turns that leave the same are equal."""

    steps: Steps = field(compare=False)
    hand: Pile
    palettes: tuple[Pile, ...]
    rule: Pile
    to_deck: tuple[Pile, ...]
    draws: bool
    closed: bool
    out: bool

    @classmethod
    def of(cls, draft: Draft) -> "Option":
        view, steps, at = draft.view, draft.steps, draft.position
        out, rule, last = view.seat in at.out, RULES[at.rule], steps[-1]
        palettes = tuple(
            0 if seat in at.out else pile(cards) for seat, cards in enumerate(at.palettes)
        )
        spent = {step.card for step in steps if step.verb in (Verb.PLAY, Verb.DISCARD)}
        hand = 0 if out else pile(view.hand - spent)
        to_deck = tuple(
            pile([step.card]) for step in steps if step.card and step.verb in (Verb.TAKE, Verb.DECK)
        )
        draws = draft.draws
        if last.verb is Verb.DISCARD and last.card and view.seat is not None:
            draws = view.rules.advanced and last.card.number > len(at.palettes[view.seat])
        return cls(steps, hand, palettes, rule, to_deck, draws, draft.closed, out)


def candidates(start: Draft) -> list[Option]:
    """The turns worth a search, cheapest first. Giving up is one where it can deny points."""
    drafts = sorted(options(start), key=lambda draft: cost(draft.steps))
    found = [Option.of(draft) for draft in drafts]
    # Of too many, those that keep most cards in hand.
    found = sorted(found, key=lambda option: -option.hand.bit_count())[:MOST_OPTIONS]
    if start.view.rules.advanced or not found:
        found.append(Option.of(giving_up(start)))
    return list(dict.fromkeys(found))


class Search:
    """Its work is counted, not timed, so that a seed gives one answer on any machine."""

    def __init__(self, view: View, history: Sequence[Turn], random: Random) -> None:
        assert view.seat is not None
        self._view, self._seat, self._random = view, view.seat, random
        self._hidden = Hidden(view, history)
        self._chance = cache(partial(chance, view))
        self._still_in = [seat for seat in range(len(view.palettes)) if seat not in view.out]

    def best(self, among: list[Option], work: int) -> Option:
        """Drops the worse half again and again, so that most deals go to the close calls."""
        totals = dict.fromkeys(among, 0.0)
        heats = ceil(log2(len(among)))
        for _ in range(heats):
            for option, chances in zip(among, self.trials(among, work // heats), strict=True):
                totals[option] += sum(chances)
            among = sorted(among, key=lambda option: -totals[option])[: ceil(len(among) / 2)]
        return among[0]

    def trials(self, among: list[Option], work: int) -> list[list[float]]:
        """How each option fares on the same deals, of which there are at least two."""
        results: list[list[float]] = [[] for _ in among]
        while work > 0 or len(results[0]) < 2:
            hands, deck = self._hidden.deal(self._random)
            # Rivals differ, and a turn that is good against both habits is seldom a trick.
            habits: list[Habit] = [thrifty if len(results[0]) % 2 else builder] * len(hands)
            habits[self._seat] = builder
            work -= WORK_A_DEAL * len(self._still_in)
            for option, chances in zip(among, results, strict=True):
                table = self._table(option, hands, deck, habits)
                winner = table.play_out(self._seat, closed=option.closed)
                chances.append(self._worth(table, winner))
                work -= table.work
        return results

    def _table(
        self, option: Option, hands: list[Pile], deck: list[Pile], habits: list[Habit]
    ) -> Playout:
        table = Playout(
            self._view.rules,
            hands.copy(),
            list(option.palettes),
            [*deck, *option.to_deck],
            option.rule,
            self._still_in.copy(),
            habits,
        )
        table.hands[self._seat] = option.hand
        if option.draws:
            table.draw(self._seat)
        if option.out:
            table.still_in.remove(self._seat)
        return table

    def _worth(self, table: Playout, winner: int) -> float:
        if not self._view.rules.advanced:
            return winner == self._seat
        return self._chance(winner, *scored(table.palettes[winner], table.rule))
