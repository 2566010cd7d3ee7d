"""Who plays with whom, in a game that has partners at some tables."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from games.game import AnyGame

if TYPE_CHECKING:
    from games.leagues.models import Place


def of_fixture(game: AnyGame, places: Iterable["Place"]) -> list[list["Place"]]:
    """Whoever forfeited before the deal is a side alone, and the others have moved up a seat."""
    places = sorted(places, key=lambda place: place.seat)
    dealt_in = [place for place in places if place.score is not None]
    seated = dealt_in or [place for place in places if not place.forfeited]
    sides = [[seated[seat] for seat in side] for side in game.sides(len(seated))]
    sides += [[place] for place in places if place not in seated]
    return sorted(sides, key=lambda side: side[0].seat)


def opponents(place: "Place", sides: list[list["Place"]]) -> list["Place"]:
    return [other for side in sides if place not in side for other in side]


def won(place: "Place", sides: list[list["Place"]]) -> bool:
    """Outright: a place that is shared with an opponent is no win."""
    above = ((place.place or 0) < (other.place or 0) for other in opponents(place, sides))
    return not place.forfeited and all(above)
