"""The 49 cards."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum

from games.core.errors import Unreadable


class Colour(StrEnum):
    """A suit, and the rule that it sets on the canvas. Highest first."""

    RED = "R"
    ORANGE = "O"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"
    INDIGO = "I"
    VIOLET = "V"


class Card(IntEnum):
    """A card. Its value is its place in the order of all 49, so cards compare as in play."""

    V1, I1, B1, G1, Y1, O1, R1 = range(1, 8)
    V2, I2, B2, G2, Y2, O2, R2 = range(8, 15)
    V3, I3, B3, G3, Y3, O3, R3 = range(15, 22)
    V4, I4, B4, G4, Y4, O4, R4 = range(22, 29)
    V5, I5, B5, G5, Y5, O5, R5 = range(29, 36)
    V6, I6, B6, G6, Y6, O6, R6 = range(36, 43)
    V7, I7, B7, G7, Y7, O7, R7 = range(43, 50)

    def __init__(self, _place: int) -> None:
        self.colour = Colour(self.name[0])
        self.number = int(self.name[1])

    def __str__(self) -> str:
        return self.name

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    @classmethod
    def parse(cls, name: str) -> "Card":
        try:
            return cls[name.upper()]
        except KeyError:
            raise Unreadable(f"{name[:20]!r} is not a card") from None


Cards = frozenset[Card]
ALL_CARDS = frozenset(Card)


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(Card.parse(name) for name in text.split())


def highest_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, reverse=True)


def names(cards: Iterable[Card]) -> str:
    return " ".join(card.name for card in highest_first(cards))


def points(cards: Iterable[Card]) -> int:
    return sum(card.number for card in cards)
