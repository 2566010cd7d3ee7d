"""The highest score that a rack can make."""

from games.words.computer.search import Found, search
from games.words.dictionary import DICTIONARY
from games.words.placements import ways
from games.words.position import Placement, Position
from games.words.view import View

WORK = 200_000  # tiles tried in one search


def best_word(view: View) -> Placement | None:
    """The highest score found for the viewer. Raises IllegalStep unless they are to place."""
    return highest(view.position())


def highest(position: Position, work: int = WORK) -> Placement | None:
    found = search(position, DICTIONARY.nodes, work, len(position.rack))
    best = None
    for each in sorted(found, key=lambda each: (-each.most, len(each.new))):
        if best and best.score.total >= each.most:
            break
        placed = placed_ways(position, each)[0]
        if best is None or placed.score.total > best.score.total:
            best = placed
    return best


def placed_ways(position: Position, found: Found) -> list[Placement]:
    return ways(position, found.square, found.direction, found.letters, DICTIONARY)
