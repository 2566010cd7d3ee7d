"""What the end of a round is worth to one seat: its chance of winning the match."""

from math import exp, sqrt

from games.red7.cards import ALL_CARDS
from games.red7.rules import HAND_SIZE, Ending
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
