"""The board and the tiles, which an owner of the box may correct."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from string import ascii_uppercase

from games.core.errors import GameError, Unreadable
from games.core.reading import Json, expect
from games.words.squares import Square
from games.words.tiles import Suit, Tile, Tiles, in_order

DEFAULT_BOX = Path(__file__).with_name("box.toml")
MAX_BYTES = 100_000
SIZES = range(9, 22, 2)
POINTS = range(100)
TILES_IN_SUIT = 27

_SUITS = {suit.name.lower(): suit for suit in Suit}


@dataclass(frozen=True)
class Box:
    size: int
    centre: Square
    bonus_squares: tuple[tuple[Square, int], ...]
    letter_values: tuple[tuple[str, int], ...]
    tiles: Tiles

    @cached_property
    def bonuses(self) -> Mapping[Square, int]:
        return dict(self.bonus_squares)

    @cached_property
    def values(self) -> Mapping[str, int]:
        return dict(self.letter_values)

    @property
    def columns(self) -> str:
        return ascii_uppercase[: self.size]

    def holds(self, square: Square) -> bool:
        return 0 <= square.row < self.size and 0 <= square.column < self.size


Rules = Box  # the game has no options


def read_box(path: str | Path) -> Json:
    """A file like box.toml, as the rules of a record. Raises GameError."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise Unreadable("the file is larger than 100 kB")
        data = tomllib.loads(content.decode("utf-8-sig"))
        return write_rules(read_rules(_table(data, "the file", ("board", "tiles"))))
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Unreadable(f"{path}: the file must be saved as UTF-8") from None
    except GameError as error:
        raise Unreadable(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{path}: not TOML: {error}") from None


def read_rules(data: object) -> Box:
    fields = _default() | expect(data, dict, "an object")
    board = _table(fields["board"], "board", ("size", "centre", "bonuses"))
    size = _number(board["size"], "board.size", SIZES)
    centre = _squares(board["centre"], "board.centre", size)
    if centre != [Square(size // 2, size // 2)]:
        raise Unreadable(
            f"board.centre: the middle of this board is {Square(size // 2, size // 2)}"
        )
    return Box(size, centre[0], _bonuses(board["bonuses"], size), *_tiles(fields["tiles"]))


def write_rules(box: Box) -> Json:
    bonuses = {
        str(points): " ".join(str(square) for square, adds in box.bonus_squares if adds == points)
        for points in sorted(set(box.bonuses.values()))
    }
    tiles = {
        letter: {"value": value}
        | {name: box.tiles.count(Tile(letter, suit)) for name, suit in _SUITS.items()}
        for letter, value in box.letter_values
    }
    board = {"size": box.size, "centre": str(box.centre), "bonuses": bonuses}
    return {"board": board, "tiles": tiles}


@cache
def _default() -> Json:
    return tomllib.loads(DEFAULT_BOX.read_text(encoding="utf-8"))


def _bonuses(data: object, size: int) -> tuple[tuple[Square, int], ...]:
    bonuses: dict[Square, int] = {}
    for points, squares in expect(data, dict, "a table for board.bonuses").items():
        if points not in map(str, POINTS[1:]):
            raise Unreadable(f"board.bonuses: {points!r:.20} is not a number from 1 to 99")
        for square in _squares(squares, f"board.bonuses.{points}", size):
            if square in bonuses:
                raise Unreadable(f"board.bonuses: {square} is listed twice")
            bonuses[square] = int(points)
    return tuple(sorted(bonuses.items()))


def _tiles(data: object) -> tuple[tuple[tuple[str, int], ...], Tiles]:
    values, tiles = {}, []
    for letter, row in expect(data, dict, "a table for tiles").items():
        if letter not in set(ascii_uppercase):
            raise Unreadable(f"tiles: {letter!r:.20} is not a capital from A to Z")
        place = f"tiles.{letter}"
        fields = _table(row, place, ("value", *_SUITS))
        values[letter] = _number(fields["value"], f"{place}.value", POINTS)
        for name, suit in _SUITS.items():
            count = _number(fields[name], f"{place}.{name}", range(TILES_IN_SUIT + 1))
            tiles += [Tile(letter, suit)] * count
    for name, suit in _SUITS.items():
        if (count := sum(tile.suit is suit for tile in tiles)) != TILES_IN_SUIT:
            raise Unreadable(f"tiles: there are {count} {name}, and a suit has {TILES_IN_SUIT}")
    return tuple(sorted(values.items())), in_order(tiles)


def _table(data: object, place: str, keys: Collection[str]) -> Json:
    fields = expect(data, dict, f"a table for {place}")
    for key in fields:
        if key not in keys:
            raise Unreadable(f"{place}: {key!r:.20} is not one of {', '.join(keys)}")
    for key in keys:
        if key not in fields:
            raise Unreadable(f"{place}: {key} is missing")
    return fields


def _number(data: object, place: str, allowed: range) -> int:
    kind = "a whole" if allowed.step == 1 else "an odd"
    wanted = f"{kind} number from {allowed[0]} to {allowed[-1]} for {place}"
    number = expect(data, int, wanted)
    if number not in allowed:
        raise Unreadable(f"expected {wanted}")
    return number


def _squares(data: object, place: str, size: int) -> list[Square]:
    text = expect(data, str, f'squares such as "G7 I7" for {place}')
    try:
        squares = [Square.parse(name) for name in text.replace(",", " ").split()]
    except Unreadable as error:
        raise Unreadable(f"{place}: {error}") from None
    for square in squares:
        if not 0 <= min(square) <= max(square) < size:
            raise Unreadable(f"{place}: {square} is off the board")
    return squares
