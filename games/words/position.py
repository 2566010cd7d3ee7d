"""Where a word may go and what it scores. Nothing here needs the dictionary."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from games.words.box import Box
from games.words.errors import IllegalStep, Reason
from games.words.squares import Board, Direction, Square, beside
from games.words.steps import Word
from games.words.tiles import Suit, Tile, Tiles, names, one_colour

LONGEST_FIRST_WORD = 9
TRUMP_BONUS = 10
ALL_TILES_BONUS = 10


def worth(box: Box, tiles: Iterable[Tile], trump: Suit | None) -> int:
    """What the tiles themselves would add to a word."""
    return sum(box.values[tile.letter] + TRUMP_BONUS * (tile.suit is trump) for tile in tiles)


@dataclass(frozen=True, slots=True)
class Score:
    letters: int = 0
    squares: int = 0
    trumps: int = 0
    all_tiles: int = 0

    @property
    def total(self) -> int:
        return self.letters + self.squares + self.trumps + self.all_tiles


@dataclass(frozen=True, slots=True)
class Placement:
    word: Word
    tiles: Board  # the new ones, in reading order
    score: Score

    @property
    def step(self) -> str:
        return str(self.word)


@dataclass(frozen=True, slots=True)
class Fit:
    """How a word lies among the tiles that are already there."""

    new: dict[Square, str]
    crossings: list[str]
    old_runs: list[str]  # of two tiles or more: the words that it may be lengthening


@dataclass(frozen=True, slots=True)
class Position:
    """What decides which words a rack can place, and their scores."""

    box: Box
    board: Board
    rack: Tiles
    trump: Suit | None = None
    one_colour: bool = False
    skipped: bool = False  # which forfeits the bonus for placing every tile

    def worth(self, tiles: Iterable[Tile]) -> int:
        return worth(self.box, tiles, self.trump)

    def fit(self, start: Square, direction: Direction, letters: str) -> Fit:
        """Raises IllegalStep, whatever the rack holds."""
        board = self.board
        if len(letters) < 2:
            raise IllegalStep(Reason.TOO_SHORT)
        end = start.along(direction, len(letters) - 1)
        if not (self.box.holds(start) and self.box.holds(end)):
            raise IllegalStep(Reason.OFF_BOARD)
        laid = {start.along(direction, index): letter for index, letter in enumerate(letters)}
        for square, letter in laid.items():
            if square in board and board[square].letter != letter:
                raise IllegalStep(Reason.CLASH, str(square))
        run = beside(board, start, direction)[0] + letters + beside(board, end, direction)[1]
        if run != letters:
            raise IllegalStep(Reason.RUN_LONGER, run)
        new = {square: letter for square, letter in laid.items() if square not in board}
        if not new:
            raise IllegalStep(Reason.NO_NEW_TILE)
        crosswise = (new[square].join(beside(board, square, direction.crosswise)) for square in new)
        crossings = [word for word in crosswise if len(word) > 1]
        if not board:
            if self.box.centre not in new:
                raise IllegalStep(Reason.OFF_CENTRE, str(self.box.centre))
            if len(letters) > LONGEST_FIRST_WORD:
                raise IllegalStep(Reason.FIRST_TOO_LONG)
        elif len(new) == len(letters) and not crossings:
            raise IllegalStep(Reason.NOT_TOUCHING)
        runs = (
            "".join(laid[square] for square in squares)
            for old, squares in groupby(laid, board.__contains__)
            if old
        )
        return Fit(new, crossings, [run for run in runs if len(run) > 1])

    def place(self, word: Word) -> Placement:
        """Raises IllegalStep."""
        fit = self.fit(word.square, word.direction, word.letters)
        if len(word.suits) != len(fit.new):
            raise IllegalStep(Reason.SUITS_MISCOUNTED)
        tiles = dict(zip(fit.new, map(Tile, fit.new.values(), word.suits), strict=True))
        if missing := Counter(tiles.values()) - Counter(self.rack):
            raise IllegalStep(Reason.NOT_ON_RACK, names(missing.elements()))
        if self.one_colour and not one_colour(tiles.values()):
            raise IllegalStep(Reason.MIXED_COLOURS)
        if word.extends and not fit.old_runs:
            raise IllegalStep(Reason.NOTHING_TO_EXTEND)
        counted = fit.new.values() if word.extends else word.letters
        score = Score(
            letters=sum(self.box.values[letter] for letter in counted),
            squares=sum(self.box.bonuses.get(square, 0) for square in tiles),
            trumps=TRUMP_BONUS * word.suits.count(self.trump),
            all_tiles=ALL_TILES_BONUS * (len(tiles) == len(self.rack) and not self.skipped),
        )
        return Placement(word, tiles, score)
