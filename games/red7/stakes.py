"""What hangs on the round, judged from a view."""

from functools import lru_cache
from typing import NamedTuple

from games.red7.cards import Cards, Colour, points
from games.red7.lead import counting, leader
from games.red7.match import Standing
from games.red7.rules import Ending, Rules
from games.red7.view import View


class Stake(NamedTuple):
    """What would follow if one seat won the round as the table stands."""

    points: int
    winners: frozenset[int]  # of the match; nobody if it would go on


class Lead(NamedTuple):
    """How the palettes stand under one rule."""

    seat: int | None
    counting: Cards  # of all palettes
    points: int
    match_point: bool


def stake(view: View, seat: int) -> Stake:
    return _stake(view.rules, view.standing, seat, view.counting(seat))


def lead(view: View, rule: Colour) -> Lead:
    seat = leader(view.palettes, rule, view.out)
    counted = [counting(palette, rule) for palette in view.palettes]
    cards = frozenset().union(*counted)
    if seat is None or not view.rules.advanced:
        return Lead(seat, cards, 0, False)
    worth, winners = _stake(view.rules, view.standing, seat, counted[seat])
    # Once the round is over, its points are in the standing already.
    return Lead(seat, cards, worth, seat in winners and view.turn is not None)


@lru_cache(maxsize=4096)
def _stake(rules: Rules, standing: Standing, seat: int, cards: Cards) -> Stake:
    if not rules.advanced:
        return Stake(0, frozenset({seat}))
    scores, target = list(standing.scores), rules.target_for(len(standing.scores))
    scores[seat] += points(cards)
    after = Standing(tuple(scores), standing.resigned, standing.scored | cards)
    reached = target is not None and scores[seat] >= target
    ends = reached or (after.cards_short and rules.ending is not Ending.RESHUFFLE)
    best = max(scores[other] for other in after.remaining)
    winners = (other for other in after.remaining if ends and scores[other] == best)
    return Stake(points(cards), frozenset(winners))


def match_point(view: View, seat: int) -> bool:
    return view.rules.advanced and seat in stake(view, seat).winners


def at_stake(view: View) -> bool:
    """Whether the leader has points to win. Once the round is over, they are in the standing."""
    return view.rules.advanced and view.leader is not None and view.turn is not None


def conceded(view: View) -> Stake | None:
    """What the viewer's going out would settle. Nothing, while two others are in."""
    others = [seat for seat in range(len(view.palettes)) if seat not in {*view.out, view.seat}]
    return stake(view, others[0]) if len(others) == 1 else None


def going_out_loses(view: View) -> bool:
    """Whether the viewer loses the match by going out as the table stands."""
    settled = conceded(view)
    lost = settled is not None and bool(settled.winners) and view.seat not in settled.winners
    return lost or not view.rules.advanced
