"""Places on the board."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from games.core.errors import Unreadable
from games.words.tiles import Tile


class Direction(StrEnum):
    ACROSS = "across"
    DOWN = "down"

    @property
    def crosswise(self) -> "Direction":
        return Direction.DOWN if self is Direction.ACROSS else Direction.ACROSS


class Square(NamedTuple):
    """Counted from 0 at the top left, which is written A1."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"

    @classmethod
    def parse(cls, text: str) -> "Square":
        """Reads H8, h8 or 8H. The square may lie off the board."""
        found = re.fullmatch("([A-Za-z])([0-9]{1,2})|([0-9]{1,2})([A-Za-z])", text)
        if not found:
            raise Unreadable(f"{text[:20]!r} is not a square")
        column, row = found[1] or found[4], found[2] or found[3]
        return cls(int(row) - 1, ord(column.upper()) - ord("A"))

    def along(self, direction: Direction, squares: int) -> "Square":
        if direction is Direction.ACROSS:
            return Square(self.row, self.column + squares)
        return Square(self.row + squares, self.column)


Board = Mapping[Square, Tile]


def beside(board: Board, square: Square, direction: Direction) -> tuple[str, str]:
    """The unbroken letters just before the square, and those just after it."""
    before = after = ""
    while tile := board.get(square.along(direction, -1 - len(before))):
        before = tile.letter + before
    while tile := board.get(square.along(direction, 1 + len(after))):
        after += tile.letter
    return before, after
