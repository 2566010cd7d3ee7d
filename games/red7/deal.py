"""How a round starts."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from games.red7.cards import Card, Cards, Colour
from games.red7.rules import HAND_SIZE


@dataclass(frozen=True, slots=True)
class Deal:
    """A shuffled deal, or a set position with piles of any size and its own rule and mover."""

    hands: tuple[Cards, ...]
    palettes: tuple[Cards, ...]
    deck: tuple[Card, ...] = ()  # top first
    rule: Colour = Colour.RED
    turn: int | None = None  # None: the seat after the leader under Red

    @property
    def cards(self) -> list[Card]:
        return [card for pile in (*self.hands, *self.palettes, self.deck) for card in pile]


def shuffled(cards: Cards, seats: int, skipping: Collection[int], random: Random) -> Deal:
    deck = sorted(cards)
    random.shuffle(deck)

    def piles(size: int) -> tuple[Cards, ...]:
        return tuple(
            frozenset(() if seat in skipping else (deck.pop() for _ in range(size)))
            for seat in range(seats)
        )

    hands, palettes = piles(HAND_SIZE), piles(1)
    return Deal(hands, palettes, tuple(deck))
