"""A computer's turn."""

from games.game import Level
from games.words.computer.words import best_word
from games.words.steps import BIDS, Verb
from games.words.view import Phase, View


def choose(view: View, level: Level, seed: int) -> str:
    if view.phase is Phase.AUCTION:
        return str(Verb.PASS if view.contract else BIDS[0])
    best = best_word(view)
    return best.step if best else str(Verb.SKIP)
