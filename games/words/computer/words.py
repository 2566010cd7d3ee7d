"""The highest score that a rack can make."""

from games.words.computer.search import Found, search
from games.words.dictionary import DICTIONARY, Dictionary
from games.words.placements import ways
from games.words.position import Placement, Position
from games.words.view import View

WORK = 200_000  # tiles tried in one search


def best_word(view: View, dictionary: Dictionary = DICTIONARY) -> Placement | None:
    """The highest score found for the viewer. Raises IllegalStep unless they are to place."""
    return highest(view.position(), dictionary, WORK)


def highest(position: Position, dictionary: Dictionary, work: int) -> Placement | None:
    found = search(position, dictionary.nodes, work, len(position.rack))
    best = None
    for each in sorted(found, key=lambda each: (-each.most, len(each.new))):
        if best and best.score.total >= each.most:
            break
        placed = placed_ways(position, each, dictionary)[0]
        if best is None or placed.score.total > best.score.total:
            best = placed
    return best


def placed_ways(position: Position, found: Found, dictionary: Dictionary) -> list[Placement]:
    return ways(position, found.square, found.direction, found.letters, dictionary)
