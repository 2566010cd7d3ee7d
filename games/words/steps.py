"""What a player does, and how a record spells it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from games.core.errors import Unreadable
from games.words.squares import Direction, Square
from games.words.tiles import Suit

MAX_LENGTH = 100


class Verb(StrEnum):
    """The steps that are a single word."""

    PASS = "pass"
    DOUBLE = "double"
    SKIP = "skip"


@dataclass(frozen=True, slots=True)
class Bid:
    tricks: int
    trump: Suit | None

    def __str__(self) -> str:
        return f"bid {self.name}"

    @property
    def name(self) -> str:
        return f"{self.tricks}{self.trump or 'NT'}"


BIDS = tuple(Bid(tricks, trump) for tricks in range(3, 8) for trump in (*Suit, None))  # ascending


@dataclass(frozen=True, slots=True)
class Word:
    square: Square
    direction: Direction
    letters: str
    suits: tuple[Suit, ...]  # of the new tiles
    extends: bool = False  # what the dictionary said when it was played

    def __str__(self) -> str:
        text = f"word {self.square} {self.direction} {self.letters} {''.join(self.suits)}"
        return f"{text} extends" if self.extends else text


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int

    def __str__(self) -> str:
        return f"resign {self.seat}"


Step = Verb | Bid | Word | Resign

_FIXED: dict[str, Step] = {str(step): step for step in (*Verb, *BIDS)}
_WORD = re.compile("word ([A-Z][0-9]{1,2}) (across|down) ([A-Z]+) ([CDHS]+)( extends)?")


def parse_step(text: str) -> Step:
    if len(text) <= MAX_LENGTH:
        text = " ".join(text.split())
        if text in _FIXED:
            return _FIXED[text]
        if found := re.fullmatch("resign ([0-9])", text):
            return Resign(int(found[1]))
        if found := _WORD.fullmatch(text):
            square, direction, letters, suits, extends = found.groups()
            return Word(
                Square.parse(square),
                Direction(direction),
                letters,
                tuple(map(Suit, suits)),
                bool(extends),
            )
    raise Unreadable(f"{text[:MAX_LENGTH]!r} is not a step")
