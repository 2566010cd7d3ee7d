"""Cards, and rows of them. Each suit has a shape, for those who cannot tell it by colour."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.ui.pictures import shapes
from bot.ui.pictures.inks import DARK, LIGHT, PANEL, RAINBOW, TABLE, TEXT
from bot.ui.pictures.lettering import Line
from bot.ui.pictures.sheet import CENTRE, Sheet
from games.red7 import Card, Colour
from games.red7.cards import Cards, highest_first


class Suit(NamedTuple):
    hex: str
    ink: str  # for writing on the suit's colour
    shape: str
    outline: shapes.Outline


SUITS = {
    Colour.RED: Suit(RAINBOW["red"], LIGHT, "diamond", shapes.DIAMOND),
    Colour.ORANGE: Suit(RAINBOW["orange"], DARK, "circle", shapes.CIRCLE),
    Colour.YELLOW: Suit(RAINBOW["yellow"], DARK, "star", shapes.STAR),
    Colour.GREEN: Suit(RAINBOW["green"], DARK, "triangle", shapes.TRIANGLE),
    Colour.BLUE: Suit(RAINBOW["blue"], DARK, "square", shapes.SQUARE),
    Colour.INDIGO: Suit(RAINBOW["indigo"], LIGHT, "bolt", shapes.BOLT),
    Colour.VIOLET: Suit(RAINBOW["violet"], DARK, "cross", shapes.CROSS),
}


RAISE = 14
CHIP_WIDTH, CHIP_HEIGHT = 74, 36
# Below this width a card's letter and shape no longer fit side by side.
NARROW = 54


def palette(
    sheet: Sheet,
    cards: Cards,
    counting: Cards,
    area: tuple[int, int, int, int],
    new: Cards = frozenset(),
) -> None:
    """Counting cards come first, raised and filled. A new card gets a dash beside it."""
    x, y, room, height = area
    height -= RAISE
    width, gap = _spacing(len(cards), room, height)
    for card in highest_first(counting) + highest_first(cards - counting):
        counts = card in counting
        sheet.paste(_face(card, width, height, counts, PANEL), x, y if counts else y + RAISE)
        if card in new:
            length = width * 2 // 3
            top = y + height + RAISE - 8 if counts else y
            sheet.box(x + (width - length) // 2, top, length, 8, 4, TEXT, on=PANEL)
        x += width + gap


def hand(sheet: Sheet, cards: Sequence[Card], area: tuple[int, int, int, int]) -> None:
    x, y, room, height = area
    width, gap = _spacing(len(cards), room, height)
    for place, card in enumerate(cards):
        sheet.paste(_face(card, width, height, True, TABLE), x + place * (width + gap), y)


@lru_cache(maxsize=len(Card))
def chip(card: Card) -> Sheet:
    """A card small enough to stand in a line of text."""
    suit, sheet = SUITS[card.colour], Sheet(CHIP_WIDTH, CHIP_HEIGHT, TABLE)
    sheet.box(0, 0, CHIP_WIDTH, CHIP_HEIGHT, 8, suit.hex, on=TABLE)
    sheet.shape(suit.outline, 6, CHIP_HEIGHT // 2, 20, suit.ink, on=suit.hex)
    sheet.write(Line(card.name, 28), 49, CHIP_HEIGHT // 2, suit.ink, on=suit.hex, align=CENTRE)
    return sheet


def _spacing(count: int, room: int, height: int) -> tuple[int, int]:
    """Cards get narrower rather than overlap, so that each shows all its signs."""
    gap = 8 if room > count * (NARROW + 8) else 3
    return min(height * 3 // 4, (room + gap) // max(count, 1) - gap), gap


@lru_cache(maxsize=1024)
def _face(card: Card, width: int, height: int, filled: bool, ground: str) -> Sheet:
    """The number above the suit's letter and shape. An unfilled card's number has a dark window."""
    suit, sheet = SUITS[card.colour], Sheet(width, height, ground)
    wide, centre = width >= NARROW, width // 2
    radius, rim = max(1, min(10, width // 5)), min(4, width // 11)
    sheet.box(0, 0, width, height, radius, suit.hex, on=ground)

    window = height * (62 if wide else 46) // 100
    paper, ink = (suit.hex, suit.ink) if filled else (TABLE, TEXT)
    sheet.box(rim, rim, width - 2 * rim, window - rim, max(1, radius - rim), paper, on=suit.hex)
    number = Line(str(card.number), min(window * 9 // 10, width * 4 // 3))
    sheet.write(number, centre, (window + rim) // 2, ink, on=paper, align=CENTRE)

    if wide:
        side, middle = min(height // 4, width * 3 // 8), height * 80 // 100
        letter_at, shape_at = (centre - side * 11 // 20, middle), (centre + 1, middle)
    else:
        side = min(height * 22 // 100, width * 3 // 4)
        letter_at, shape_at = (centre, height * 59 // 100), (centre - side // 2, height * 84 // 100)
    sheet.write(Line(card.colour, side * 6 // 5), *letter_at, suit.ink, on=suit.hex, align=CENTRE)
    sheet.shape(suit.outline, *shape_at, side, suit.ink, on=suit.hex)
    return sheet
