"""How each suit looks: a colour, and a shape for those who cannot tell it by that."""

from typing import NamedTuple

from bot.pictures import shapes
from games.red7 import Colour

LIGHT, DARK = "#ffffff", "#111722"


class Suit(NamedTuple):
    hex: str
    ink: str  # for writing on the suit's colour
    shape: str
    outline: shapes.Outline


# Neighbours in hue differ in lightness, which colour blindness leaves.
SUITS = {
    Colour.RED: Suit("#dc2a35", LIGHT, "diamond", shapes.DIAMOND),
    Colour.ORANGE: Suit("#ff9416", DARK, "circle", shapes.CIRCLE),
    Colour.YELLOW: Suit("#ffe95c", DARK, "star", shapes.STAR),
    Colour.GREEN: Suit("#1fb583", DARK, "triangle", shapes.TRIANGLE),
    Colour.BLUE: Suit("#7fd8ff", DARK, "square", shapes.SQUARE),
    Colour.INDIGO: Suit("#4d5ffa", LIGHT, "bolt", shapes.BOLT),
    Colour.VIOLET: Suit("#c678f0", DARK, "cross", shapes.CROSS),
}
