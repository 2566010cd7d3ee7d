"""Tiles, their suits, and how words are spelt with them."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.core.errors import Unreadable


class Suit(StrEnum):
    """In the order in which bids rank."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def red(self) -> bool:
        return self in "DH"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]


class Tile(NamedTuple):
    letter: str
    suit: Suit

    def __str__(self) -> str:
        return self.letter + self.suit

    @classmethod
    def parse(cls, text: str) -> "Tile":
        if not re.fullmatch("[A-Z][CDHS]", text):
            raise Unreadable(f"{text[:20]!r} is not a tile")
        return cls(text[0], Suit(text[1]))


Tiles = tuple[Tile, ...]


def parse_tiles(text: str) -> Tiles:
    return tuple(map(Tile.parse, text.split()))


def names(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))


def in_order(tiles: Iterable[Tile]) -> Tiles:
    return tuple(sorted(tiles))


def without(tiles: Iterable[Tile], removed: Iterable[Tile]) -> Tiles:
    left = list(tiles)
    for tile in removed:
        left.remove(tile)
    return tuple(left)


def one_colour(tiles: Iterable[Tile]) -> bool:
    return len({tile.suit.red for tile in tiles}) <= 1


def normalise(text: str) -> str:
    """As tiles spell it: capitals, with no accents or ligatures. Other signs are left in."""
    capitals = unicodedata.normalize("NFKD", text).upper()
    return re.sub("[\u0300-\u036f]", "", capitals).replace("Œ", "OE").replace("Æ", "AE")
