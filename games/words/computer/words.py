"""The best word, and whether a turn missed one that mattered."""

from collections.abc import Iterator, Sequence

from games.reading import Json
from games.words.computer.search import Found, search
from games.words.dictionary import DICTIONARY, Dictionary
from games.words.placements import ways
from games.words.position import Placement, Position
from games.words.steps import Verb, Word, parse_step
from games.words.view import Phase, View

WORK = 400_000  # tiles tried in one search


def best_word(view: View, dictionary: Dictionary = DICTIONARY) -> Placement | None:
    """The highest score found for the viewer. Raises IllegalStep unless they are to place."""
    position = view.position()
    found = search(position, dictionary.nodes, WORK, len(position.rack))
    return best_of(position, found, dictionary)


def best_of(position: Position, found: list[Found], dictionary: Dictionary) -> Placement | None:
    best = None
    for each in sorted(found, key=lambda each: (-each.most, len(each.new))):
        if best and best.score.total >= each.most:
            break
        placed = next(placed_ways(position, each, dictionary))
        if best is None or placed.score.total > best.score.total:
            best = placed
    return best


def placed_ways(position: Position, found: Found, dictionary: Dictionary) -> Iterator[Placement]:
    yield from ways(position, found.square, found.direction, found.letters, dictionary)


def advise(view: View, played: Sequence[str]) -> Json | None:
    """A word that would have won the trick which the first of `played` lost."""
    if view.phase is not Phase.PLAY or view.to_beat is None or not played:
        return None
    step = parse_step(played[0])
    if not isinstance(step, Word) and step is not Verb.SKIP:
        return None
    score = view.position().place(step).score.total if isinstance(step, Word) else 0
    if score > view.to_beat or not (best := best_word(view)) or best.score.total <= view.to_beat:
        return None
    return {
        "better": best.step,
        "score": best.score.total,
        "played": played[0],
        "played_score": score,
    }
