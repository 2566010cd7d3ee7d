"""The three computer players."""

from collections.abc import Sequence
from random import Random

from games.core.game import Level
from games.red7.computer.options import cost, giving_up, options
from games.red7.computer.search import Search, candidates
from games.red7.history import Turn
from games.red7.steps import Steps, Verb
from games.red7.turns import Draft
from games.red7.view import View

HARD_WORK = 50_000  # about as many turns are played out for one choice


def choose(view: View, history: Sequence[Turn], level: Level, seed: int) -> Steps:
    """The mover's steps to the close of the turn, or to the draw of a 3.

    `history` holds this round's turns. The same arguments always give the same steps.
    """
    start, random = Draft.of(view), Random(seed)
    if level == Level.HARD:
        return Search(view, history, random).best(candidates(start), HARD_WORK).steps
    drafts = [draft for draft in options(start) if draft.outlook is start.outlook]
    turns = [draft.steps for draft in drafts or [giving_up(start)]]
    if level == Level.EASY:
        return random.choice(turns)
    return min(turns, key=lambda steps: (cost(steps), steps[0].verb is Verb.DISCARD))
