"""Whom the next trick would give the match, judged from a view."""

from games.words.contract import DEALS, TURNS, Seats
from games.words.view import Phase, View

TRICKS = TURNS - 1


def at_match_point(view: View) -> Seats:
    """The seats that are not yet sure to win, and would be if their side took the next trick."""
    if view.round < DEALS or view.phase is not Phase.PLAY or not view.plays:
        return ()
    return tuple(
        seat
        for side, won in zip(view.sides, view.tricks, strict=True)
        for seat in side
        if seat not in view.resigned and _wins(view, seat, won + 1) and not _wins(view, seat, won)
    )


def _wins(view: View, seat: int, tricks: int) -> bool:
    """Whether that seat wins the match outright if its side ends with so many tricks."""
    contract = view.contract
    assert contract is not None
    declarers = tricks if seat in contract.declaring else TRICKS - tricks
    points = contract.points(declarers) * view.multiplier
    scorers = set(contract.declaring if points > 0 else contract.defending) - view.resigned
    totals = {
        team: max(view.scores[each] + abs(points) * (each in scorers) for each in team)
        for team in view.teams
        if not view.abandoned(team[0])
    }
    own = totals.pop(next(team for team in totals if seat in team))
    return all(own > other for other in totals.values())
