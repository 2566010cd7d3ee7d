"""The outlines of the four suits, which the font lacks."""

from bot.ui.pictures.shapes import DIAMOND, Outline, arc
from games.words import Suit

_STEM: Outline = ((0.55, 0.66), (0.68, 1), (0.32, 1), (0.45, 0.66))

OUTLINES: dict[Suit, Outline] = {
    Suit.CLUBS: (
        *arc(0.5, 0.25, 0.23, 140, 400),
        *arc(0.76, 0.6, 0.23, 255, 515),
        *_STEM,
        *arc(0.24, 0.6, 0.23, 25, 285),
    ),
    Suit.DIAMONDS: DIAMOND,
    Suit.HEARTS: (*arc(0.27, 0.3, 0.24, 140, 345), *arc(0.73, 0.3, 0.24, 195, 400), (0.5, 0.98)),
    Suit.SPADES: (
        (0.5, 0),
        *arc(0.75, 0.59, 0.22, -45, 160),
        *_STEM,
        *arc(0.25, 0.59, 0.22, 20, 225),
    ),
}
