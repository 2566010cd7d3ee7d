"""What hangs on the round, judged from a view."""

from dataclasses import replace
from typing import NamedTuple

from games.red7.cards import points
from games.red7.rules import Ending
from games.red7.view import View


class Stake(NamedTuple):
    """What would follow if one seat won the round as the table stands."""

    points: int
    winners: frozenset[int]  # of the match; nobody if it would go on


def stake(view: View, seat: int) -> Stake:
    if not view.rules.advanced:
        return Stake(0, frozenset({seat}))
    cards, scores = view.counting(seat), list(view.standing.scores)
    scores[seat] += points(cards)
    after = replace(view.standing, scores=tuple(scores), scored=view.standing.scored | cards)
    reached = view.target is not None and scores[seat] >= view.target
    ends = reached or (after.cards_short and view.rules.ending is not Ending.RESHUFFLE)
    best = max(scores[other] for other in after.remaining)
    winners = (other for other in after.remaining if ends and scores[other] == best)
    return Stake(points(cards), frozenset(winners))


def match_point(view: View, seat: int) -> bool:
    return view.rules.advanced and seat in stake(view, seat).winners


def conceded(view: View) -> Stake | None:
    """What the viewer's going out would settle. Nothing, while two others are in."""
    others = [seat for seat in range(len(view.palettes)) if seat not in {*view.out, view.seat}]
    return stake(view, others[0]) if len(others) == 1 else None


def going_out_loses(view: View) -> bool:
    """Whether the viewer loses the match by going out as the table stands."""
    settled = conceded(view)
    lost = settled is not None and bool(settled.winners) and view.seat not in settled.winners
    return lost or not view.rules.advanced
