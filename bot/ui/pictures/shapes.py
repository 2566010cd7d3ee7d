"""Outlines in a unit square, with y running down. They need no font."""

from math import cos, radians, sin

Point = tuple[float, float]
Outline = tuple[Point, ...]


def _at(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * cos(radians(degrees)), y + radius * sin(radians(degrees))


def arc(x: float, y: float, radius: float, start: int, end: int) -> Outline:
    """Clockwise, in degrees from the right."""
    return tuple(_at(x, y, radius, degrees) for degrees in range(start, end + 1, 5))


def _tenths(points: str) -> Outline:
    pairs = (point.split(",") for point in points.split())
    return tuple((float(x) / 10, float(y) / 10) for x, y in pairs)


DIAMOND = _tenths("5,0 9,5 5,10 1,5")
CIRCLE = arc(0.5, 0.5, 0.45, 0, 360)
STAR = tuple(_at(0.5, 0.55, (0.52, 0.23)[step % 2], 36 * step - 90) for step in range(10))
TRIANGLE = _tenths("5,.5 10,9.3 0,9.3")
DOWNWARDS = _tenths("0,.7 10,.7 5,9.5")
SQUARE = _tenths(".9,.9 9.1,.9 9.1,9.1 .9,9.1")
BOLT = _tenths("4,0 8.8,0 6.4,3.6 9.6,3.6 2.6,10 4,5.9 1,5.9")
CROSS = _tenths(
    "3.4,.3 6.6,.3 6.6,3.4 9.7,3.4 9.7,6.6 6.6,6.6 6.6,9.7 3.4,9.7 3.4,6.6 .3,6.6 .3,3.4 3.4,3.4"
)

CROWN = _tenths("0,2 2.8,4.8 5,.8 7.2,4.8 10,2 8.8,9 1.2,9")
POINTER = _tenths("0,0 6,5 0,10")
# One line goes round the head, then in and out again to cut the eyes and the mouth.
ROBOT = _tenths(
    "0,4.6 1,4.6 1,2.6 4.4,2.6 4.4,1.6 3.8,1.6 3.8,0 6.2,0 6.2,1.6 5.6,1.6 5.6,2.6 9,2.6 9,4.6"
    " 10,4.6 10,7.6 9,7.6 9,9.6 1,9.6 1,7.6 3,7.6 3,8.4 7,8.4 7,7.4 3,7.4 3,7.6 0,7.6 0,6"
    " 7.6,6 7.6,4.2 5.8,4.2 5.8,6 4.2,6 4.2,4.2 2.4,4.2 2.4,6 0,6"
)
OUT = _tenths("0,1.6 1.6,0 5,3.4 8.4,0 10,1.6 6.6,5 10,8.4 8.4,10 5,6.6 1.6,10 0,8.4 3.4,5")
