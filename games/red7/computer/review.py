"""Whether a turn had a clearly better alternative, on what its player could know."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.red7.computer.search import Option, Search, candidates
from games.red7.history import Turn
from games.red7.steps import Steps
from games.red7.turns import Draft
from games.red7.view import View

WORK_TO_FIND, WORK_TO_CONFIRM = 11_000, 6_000
STANDARD_ERRORS = 3
# One round of several moves the chance of a match less than that of a basic round.
CLEAR_IN_ROUND, CLEAR_IN_MATCH = 0.12, 0.05


@dataclass(frozen=True, slots=True)
class Advice:
    """A better turn. The chances, from 0 to 1, are estimates of winning the match."""

    steps: Steps
    chance_played: float
    chance_better: float


def better_turn(view: View, history: Sequence[Turn], played: Steps, seed: int) -> Advice | None:
    """Judges `played` from the view and history before it. Raises IllegalStep.

    Steps after the draw of a 3 were a decision of their own, and are left out.
    """
    draft = start = Draft.of(view)
    for step in played:
        if not draft.ready:
            draft = draft.then(step)
    if not draft.ready:
        return None
    chosen = Option.of(draft)
    others = [option for option in candidates(start) if option != chosen]
    if not others:
        return None
    search = Search(view, history, Random(seed))
    best = search.best(others, WORK_TO_FIND)
    # Fresh deals: on those that picked it, the best of many looks better than it is.
    before, after = search.trials([chosen, best], WORK_TO_CONFIRM)
    gains = [better - worse for worse, better in zip(before, after, strict=True)]
    noise = STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))
    if fmean(gains) < max(noise, CLEAR_IN_MATCH if view.rules.advanced else CLEAR_IN_ROUND):
        return None
    return Advice(best.steps, fmean(before), fmean(after))
