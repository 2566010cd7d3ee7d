"""League points for a place, at a table of any size."""

from collections.abc import Sequence, Sized
from fractions import Fraction
from functools import lru_cache
from statistics import mean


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
    return f"{float(points):.2f}".rstrip("0").rstrip(".")
