"""From a word as a player types it to the steps that would place it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from games.words.dictionary import DICTIONARY, Dictionary
from games.words.errors import IllegalStep, Reason
from games.words.position import Fit, Placement, Position
from games.words.squares import Direction, Square
from games.words.steps import Word
from games.words.tiles import Suit, Tiles, normalise
from games.words.view import View

MOST_CHOICES = 8


def placements(view: View, square: Square, direction: Direction, word: str) -> list[Placement]:
    """The viewer's ways to choose suits for it, best score first. Raises IllegalStep."""
    return ways(view.position(), square, direction, normalise(word), DICTIONARY)


def ways(
    position: Position, square: Square, direction: Direction, letters: str, dictionary: Dictionary
) -> list[Placement]:
    if not re.fullmatch("[A-Z]*", letters):
        raise IllegalStep(Reason.NOT_LETTERS)
    fit = position.fit(square, direction, letters)
    new = list(fit.new.values())
    if missing := Counter(new) - Counter(tile.letter for tile in position.rack):
        raise IllegalStep(Reason.NOT_ON_RACK, " ".join(missing.elements()))
    extends = _look_up(letters, fit, dictionary)
    choices = [suits for rack in usable(position) for suits in _suits(new, rack)]
    if not choices:
        raise IllegalStep(Reason.MIXED_COLOURS)
    return [
        position.place(Word(square, direction, letters, suits, extends))
        for suits in _varied(choices, position.trump)
    ]


def usable(position: Position) -> list[Tiles]:
    """The parts of the rack from one of which a word must be made."""
    if not position.one_colour:
        return [position.rack]
    return [tuple(tile for tile in position.rack if tile.suit.red is red) for red in (False, True)]


def _look_up(letters: str, fit: Fit, dictionary: Dictionary) -> bool:
    """Whether the word only lengthens one on the board. Raises IllegalStep."""
    headwords = dictionary.headwords(letters)
    if not headwords:
        raise IllegalStep(Reason.UNKNOWN_WORD, letters)
    for crossing in fit.crossings:
        if not dictionary.headwords(crossing):
            raise IllegalStep(Reason.BAD_CROSSING, crossing)
    return any(headwords & dictionary.headwords(run) for run in fit.old_runs)


def _suits(letters: list[str], rack: Tiles) -> Iterator[tuple[Suit, ...]]:
    """One for each set of tiles: which of two like letters lies where changes nothing."""
    needed = Counter(letters)
    by_letter = (
        sorted(set(combinations(sorted(t.suit for t in rack if t.letter == letter), count)))
        for letter, count in needed.items()
    )
    for choice in product(*by_letter):
        suits = dict(zip(needed, map(iter, choice), strict=True))
        yield tuple(next(suits[letter]) for letter in letters)


def _varied(choices: list[tuple[Suit, ...]], trump: Suit | None) -> list[tuple[Suit, ...]]:
    """One for each score, then those that leave another mix of colours, then any."""
    scores: Counter[int] = Counter()
    mixes: Counter[tuple[int, int]] = Counter()
    ranked = []
    for suits in choices:
        trumps, reds = suits.count(trump), sum(suit.red for suit in suits)
        ranked.append((scores[trumps] > 0, mixes[trumps, reds], -trumps, suits))
        scores[trumps] += 1
        mixes[trumps, reds] += 1
    kept = [suits for *_, suits in sorted(ranked)[:MOST_CHOICES]]
    return sorted(kept, key=lambda suits: (-suits.count(trump), suits))
