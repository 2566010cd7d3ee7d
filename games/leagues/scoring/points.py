"""League points for a place, at a table of any size."""

from collections.abc import Iterable, Sequence, Sized
from fractions import Fraction
from functools import lru_cache
from math import lcm
from statistics import mean

from games.common import locales
from games.core.game import MAX_PLAYERS, MIN_PLAYERS


def average(scale: tuple[int, ...]) -> Fraction:
    """What a seat at any table is worth before a card is played. A bye is worth the same."""
    return mean(map(Fraction, scale))


@lru_cache(maxsize=64)
def by_place(scale: tuple[int, ...], size: int) -> tuple[Fraction, ...]:
    """The scale stretched over so many places, and then brought back to its own average."""

    def at(position: Fraction) -> Fraction:
        below = min(int(position), len(scale) - 2)
        return scale[below] + (scale[below + 1] - scale[below]) * (position - below)

    stretched = [at(Fraction(place * (len(scale) - 1), size - 1)) for place in range(size)]
    return tuple(points * average(scale) / mean(stretched) for points in stretched)


def earned(scale: tuple[int, ...], place: int, places: list[int]) -> Fraction:
    """Players who share a place share the points of the places that they fill."""
    shared = by_place(scale, len(places))[place - 1 : place - 1 + places.count(place)]
    return sum(shared, Fraction()) / len(shared)


def by_side(scale: tuple[int, ...], sides: Sequence[Sized]) -> list[Fraction]:
    """What each player of the best side earns, of the next, and so on."""
    size = len(sides[0])
    places = [1 + size * rank for rank in range(len(sides))]
    return [earned(scale, place, places * size) for place in places]


def written(points: Fraction | float) -> str:
    return locales.number(float(points))


def series(figures: Iterable[Fraction | float]) -> str:
    """Semicolons part them where a comma is in one."""
    each = [written(figure) for figure in figures]
    return ("; " if "," in "".join(each) else ", ").join(each)


class Units:
    """Points as whole numbers of one small unit, which add up much faster than fractions."""

    def __init__(self, scale: tuple[int, ...]) -> None:
        sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        exact = {
            (size, place, sharing): earned(scale, place, [place] * sharing + [0] * (size - sharing))
            for size in sizes
            for place in range(1, size + 1)
            for sharing in range(1, size + 1)
        }
        self.a_point = lcm(*(each.denominator for each in (average(scale), *exact.values())))
        self.bye = int(average(scale) * self.a_point)
        # By the table's size, the place, and how many share it.
        self.earned = {key: int(each * self.a_point) for key, each in exact.items()}

    def most(self, size: int) -> int:
        return self.earned[size, 1, 1] if size > 1 else self.bye

    def of(self, points: Fraction) -> int:
        return points.numerator * self.a_point // points.denominator


units = lru_cache(maxsize=64)(Units)
