"""Finds the words that a rack can place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.words.placements import usable
from games.words.position import ALL_TILES_BONUS, LONGEST_FIRST_WORD, Position
from games.words.prefixes import ANY_LETTER, BITS, CHILDREN, WORD_ENDS, follow
from games.words.squares import Direction, Square, beside
from games.words.tiles import Tiles

_LETTERS = {bit: letter for letter, bit in BITS.items()}


class Found(NamedTuple):
    most: int  # its score with every trump that fits, if it lengthens no word
    letters: str
    square: Square
    direction: Direction
    new: str  # the letters taken from the rack
    spent: int  # what those tiles are worth, trumps included


class _Gap(NamedTuple):
    """An empty square, as a word running through it in one direction meets it."""

    allowed: int  # the letters that make a word crosswise
    bonus: int
    joins: bool  # whether a tile here touches the board's, or covers the centre
    after: str  # the old tiles that follow it
    after_value: int


class _Start(NamedTuple):
    square: Square
    direction: Direction
    before: str  # the old tiles with which the word begins
    gaps: list[_Gap]


def search(position: Position, nodes: Sequence[int], work: int, most_tiles: int) -> list[Found]:
    """Every word of up to that many new tiles, unless that means trying more tiles than `work`."""
    if not position.board:
        most_tiles = min(most_tiles, LONGEST_FIRST_WORD)
    starts = list(_starts(position, nodes))
    walks = [
        (start, rack, most)
        for rack in usable(position)
        for most in [min(most_tiles, len(rack))]
        for start in starts
        if any(gap.joins for gap in start.gaps[:most])
    ]
    # The quick walks go first, so that what they leave of their share goes to the slow ones.
    walks.sort(key=lambda walk: [gap.joins for gap in walk[0].gaps].index(True))
    found: list[Found] = []
    for done, (start, rack, most) in enumerate(walks):
        share = work * 3 // (len(walks) - done + 2)
        work -= _walk(position, nodes, start._replace(gaps=start.gaps[:most]), rack, share, found)
    return found


def _starts(position: Position, nodes: Sequence[int]) -> Iterator[_Start]:
    span = range(position.box.size)
    for direction in Direction:
        for line in span:
            first = Square(0, 0).along(direction.crosswise, line)
            squares = [first.along(direction, index) for index in span]
            empty = [square for square in squares if square not in position.board]
            gaps = [_gap(position, nodes, square, direction) for square in empty]
            for index, square in enumerate(empty):
                before = beside(position.board, square, direction)[0]
                yield _Start(square.along(direction, -len(before)), direction, before, gaps[index:])


def _gap(position: Position, nodes: Sequence[int], square: Square, direction: Direction) -> _Gap:
    box, board = position.box, position.board
    above, below = beside(board, square, direction.crosswise)
    before, after = beside(board, square, direction)
    allowed = ANY_LETTER
    if above or below:
        node = follow(nodes, nodes[-1], above)
        allowed = sum(b for c, b in BITS.items() if follow(nodes, node, c + below) & WORD_ENDS)
    joins = bool(above or below or before or after) if board else square == box.centre
    value = sum(box.values[letter] for letter in after)
    return _Gap(allowed, box.bonuses.get(square, 0), joins, after, value)


def _walk(
    position: Position,
    nodes: Sequence[int],
    start: _Start,
    rack: Tiles,
    work: int,
    found: list[Found],
) -> int:
    """Adds the words that begin there, and says how many tiles it tried."""
    # For each letter, what its tiles are worth, with the trumps last so that they go first.
    worth: dict[int, list[int]] = {}
    for tile in sorted(rack, key=lambda tile: tile.suit is position.trump):
        worth.setdefault(BITS[tile.letter], []).append(position.worth([tile]))
    emptying = 0 if position.skipped else len(position.rack)
    square, direction, before, gaps = start
    tried = 0

    def go_on(
        node: int, held: int, word: str, new: str, gift: int, spent: int, joined: bool
    ) -> None:
        nonlocal tried
        allowed, bonus, joins, after, after_value = gaps[len(new)]
        joined = joined or joins
        gift += bonus + after_value  # what the board adds to the tiles' worth
        count = len(new) + 1
        choices = node & held & allowed
        while choices and tried < work:
            tried += 1
            bit = choices & -choices
            choices ^= bit
            child = nodes[(node >> CHILDREN) + (node & bit - 1).bit_count()]
            if after and not (child := follow(nodes, child, after)):
                continue
            letter, values = _LETTERS[bit], worth[bit]
            value = values.pop()
            longer = word + letter + after
            if joined and child & WORD_ENDS:
                most = gift + spent + value + ALL_TILES_BONUS * (count == emptying)
                found.append(Found(most, longer, square, direction, new + letter, spent + value))
            left = held if values else held ^ bit
            if count < len(gaps) and child & left & gaps[count].allowed:
                go_on(child, left, longer, new + letter, gift, spent + value, joined)
            values.append(value)

    old_value = sum(position.box.values[letter] for letter in before)
    go_on(follow(nodes, nodes[-1], before), sum(worth), before, "", old_value, 0, False)
    return tried
