"""What all formats share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

TABLE_SIZES = (2, 3, 4)

# Players in seat order.
Table = tuple[int, ...]
# For a table of so many, the seats that play together.
Sides = Callable[[int], Sequence[Sequence[int]]]


def alone(seats: int) -> list[tuple[int, ...]]:
    return [(seat,) for seat in range(seats)]


@cache
def partnered(sides: Sides, seats: int) -> frozenset[tuple[int, ...]]:
    """The pairs of seats that are partners, both ways round."""
    return frozenset(pair for side in sides(seats) for pair in permutations(side, 2))


def partners(table: Sequence[int], sides: Sides) -> list[tuple[int, int]]:
    """The pairs of players who are partners, the lower first."""
    pairs = ((table[one], table[other]) for one, other in partnered(sides, len(table)))
    return sorted(pair for pair in pairs if pair[0] < pair[1])


@dataclass(frozen=True)
class Pairing:
    """One round: everyone is at one table or has a bye."""

    tables: list[Table]
    byes: list[int]


def check(players: Sequence[int], table: int) -> None:
    if table not in TABLE_SIZES:
        raise ValueError(f"A table seats 2, 3 or 4 players, not {table}")
    if len(set(players)) != len(players):
        raise ValueError("A player is entered twice")


def table_sizes(players: int, table: int) -> list[int]:
    """As few tables as will seat everyone, as even as can be, the larger ones first."""
    count = -(-players // table)
    return [players // count + (index < players % count) for index in range(count)]
