"""A computer's word: the one that does most for the contract, or against it."""

from dataclasses import replace
from functools import cache
from random import Random

from games.words.computer.outlook import Guess, Outlook
from games.words.computer.search import Found, search
from games.words.dictionary import DICTIONARY
from games.words.placements import ways
from games.words.position import Placement, Position
from games.words.tiles import without
from games.words.view import View

WORK = 200_000  # tiles tried in one search
SHORTLIST = 80  # the words that are looked up and given their suits
LOOK_AHEAD = 10  # the choices after which the rack's last word is searched for
WORK_AHEAD = 15_000
# The board will have more to offer by then, but the place that was found may be gone.
LAST_WORD_GAIN = 2
LAST_WORD_SPREAD = 5


def casual(view: View, most_tiles: int, random: Random) -> Placement | None:
    """Any word that seems to take the trick, or else any word."""
    position = view.position()
    found = search(position, DICTIONARY.nodes, WORK, most_tiles)
    if not found:
        return None
    winning = [each for each in found if each.most > (view.to_beat or 0)]
    return placed_ways(position, random.choice(winning or found))[0]


def ranked(view: View, most_tiles: int) -> list[Placement]:
    """Best first, by their score and the worth of the tiles that they keep."""
    position, outlook = view.position(), Outlook(view)
    tiles, worth = len(position.rack), position.worth(position.rack)
    keeping = cache(outlook.keeping)

    def promise(found: Found) -> tuple[float, int]:
        return keeping(found.most, tiles - len(found.new), worth - found.spent), found.most

    found = search(position, DICTIONARY.nodes, WORK, most_tiles)
    # Of the words that use the same letters, only the highest matters.
    best: dict[str, list[Placement]] = {}
    looked_up = 0
    for each in sorted(found, key=promise, reverse=True):
        letters = "".join(sorted(each.new))
        to_beat = best[letters][0].score.total if letters in best else -1
        if each.most <= to_beat:
            continue
        suited = placed_ways(position, each)
        if suited[0].score.total > to_beat:
            best[letters] = suited
        if (looked_up := looked_up + 1) == SHORTLIST:
            break
    choices = [way for suited in best.values() for way in suited]
    return sorted(choices, key=lambda way: value(position, outlook, way), reverse=True)


def value(position: Position, outlook: Outlook, placed: Placement) -> tuple[float, int]:
    """The match points to expect after it. Its score settles a tie."""
    kept, score = without(position.rack, placed.tiles.values()), placed.score.total
    return outlook.keeping(score, len(kept), position.worth(kept)), score


def farsighted(view: View) -> Placement | None:
    """Before a rack's last turn, it also looks for the word that the kept tiles would make."""
    position, outlook = view.position(), Outlook(view)
    choices = ranked(view, len(position.rack))
    if outlook.turns_left != 1:
        return next(iter(choices), None)

    def with_last_word(placed: Placement) -> float:
        kept = without(position.rack, placed.tiles.values())
        board = {**position.board, **placed.tiles}
        after = replace(position, board=board, rack=kept, one_colour=False)
        last = highest(after, WORK_AHEAD)
        guess = Guess(last.score.total + LAST_WORD_GAIN, LAST_WORD_SPREAD) if last else Guess(0)
        return outlook.points(placed.score.total, [guess])

    return max(choices[:LOOK_AHEAD], key=with_last_word, default=None)


def highest(position: Position, work: int) -> Placement | None:
    """The highest score found for the rack."""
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
