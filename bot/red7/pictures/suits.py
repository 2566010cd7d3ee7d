"""How each suit looks: a colour, and a shape for those who cannot tell it by that."""

from typing import NamedTuple

from bot.ui.pictures import shapes
from bot.ui.pictures.inks import DARK, LIGHT, RAINBOW
from games.red7 import Colour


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
