"""Who plays with whom, in a game that has partners at some tables."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING

from games.game import AnyGame

if TYPE_CHECKING:
    from games.leagues.models import Place


@cache
def of_table(game: AnyGame, players: int) -> list[tuple[int, ...]]:
    """The seats of each side. Two are partners if a match is over once only they are left."""
    seats, rules = range(players), game.read_rules({})

    def partners(pair: tuple[int, ...]) -> bool:
        state = game.begin(rules, game.shuffle(rules, players, Random(0)))
        for other in set(seats).difference(pair):
            state = state.then(f"resign {other}")
        return state.places is not None

    pairs: list[tuple[int, ...]] = list(filter(partners, combinations(seats, 2)))
    return pairs or [(seat,) for seat in seats]


def of_fixture(game: AnyGame, places: Iterable["Place"]) -> list[list["Place"]]:
    """Whoever forfeited before the deal is a side alone, and the others have moved up a seat."""
    places = sorted(places, key=lambda place: place.seat)
    dealt_in = [place for place in places if place.score is not None]
    seated = dealt_in or [place for place in places if not place.forfeited]
    sides = [[seated[seat] for seat in side] for side in of_table(game, len(seated))]
    sides += [[place] for place in places if place not in seated]
    return sorted(sides, key=lambda side: side[0].seat)


def opponents(place: "Place", sides: list[list["Place"]]) -> list["Place"]:
    return [other for side in sides if place not in side for other in side]


def won(place: "Place", sides: list[list["Place"]]) -> bool:
    """Outright: a place that is shared with an opponent is no win."""
    above = ((place.place or 0) < (other.place or 0) for other in opponents(place, sides))
    return not place.forfeited and all(above)
