"""The one palette of every picture. Drawing in it saves reducing the colours afterwards."""

from functools import cache
from math import dist

Rgb = tuple[int, ...]

LIGHT, DARK = "#ffffff", "#111722"
# Neighbours in hue differ in lightness, which colour blindness leaves.
RAINBOW = {
    "red": "#dc2a35",
    "orange": "#ff9416",
    "yellow": "#ffe95c",
    "green": "#1fb583",
    "blue": "#7fd8ff",
    "indigo": "#4d5ffa",
    "violet": "#c678f0",
}
TABLE, PANEL, LINE = DARK, "#232d3f", "#3d4a61"
TEXT, FAINT, GOLD = LIGHT, "#a5b2c6", "#ffc94d"
SHADES = 7

# What is drawn on what. Each pair gets the shades between, for smooth edges.
_PAIRS = [
    (TEXT, TABLE),
    (TEXT, PANEL),
    (GOLD, PANEL),
    (GOLD, TABLE),
    (FAINT, PANEL),
    (LINE, PANEL),
    (PANEL, TABLE),
    *((ink, other) for ink in RAINBOW.values() for other in (PANEL, TABLE, LIGHT)),
]


def _shades(ink: str, ground: str) -> list[Rgb]:
    channels = list(zip(bytes.fromhex(ground[1:]), bytes.fromhex(ink[1:]), strict=True))
    return [
        tuple(start + (end - start) * step // SHADES for start, end in channels)
        for step in range(SHADES + 1)
    ]


_COLOURS = sorted({shade for pair in _PAIRS for shade in _shades(*pair)})
PALETTE = bytes(channel for colour in _COLOURS for channel in colour)


def _nearest(colour: Rgb) -> int:
    return min(range(len(_COLOURS)), key=lambda at: dist(_COLOURS[at], colour))


@cache
def index(ink: str) -> int:
    return _nearest(tuple(bytes.fromhex(ink[1:])))


@cache
def ramp(ink: str, ground: str) -> bytes:
    """For each coverage from 0 to 255, the index of that blend of ink and ground."""
    shades = [_nearest(shade) for shade in _shades(ink, ground)]
    return bytes(shades[round(coverage * SHADES / 255)] for coverage in range(256))
