"""A computer's turn."""

from random import Random

from games.core.game import Level
from games.words.computer.bidding import best_call, timid_call
from games.words.computer.play import casual, farsighted, ranked
from games.words.steps import Verb
from games.words.view import Phase, View

# The most tiles that a level places in one word.
EASY_TILES = 4
MEDIUM_TILES = 4


def choose(view: View, level: Level, seed: int) -> str:
    if view.phase is Phase.AUCTION:
        return str(timid_call(view) if level is Level.EASY else best_call(view))
    if level is Level.EASY:
        placed = casual(view, EASY_TILES, Random(seed))
    elif level is Level.MEDIUM:
        placed = next(iter(ranked(view, MEDIUM_TILES)), None)
    else:
        placed = farsighted(view)
    return placed.step if placed else str(Verb.SKIP)
