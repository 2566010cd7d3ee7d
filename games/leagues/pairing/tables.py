"""What all formats share, and a round of a knockout."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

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


def table_sizes(players: int, table: int) -> list[int]:
    """As few tables as will seat everyone, as even as can be, the larger ones first."""
    count = -(-players // table)
    return [players // count + (index < players % count) for index in range(count)]


def knockout(seeds: Sequence[int], table: int) -> Pairing:
    """Each table's winner and every bye goes on: pass them in again, best seed first."""
    if len(seeds) < 2:
        return Pairing([], list(seeds))
    # Byes fill a field of pairs up to a power of two, so that no later round needs one.
    # Larger tables shrink instead.
    byes = 2 ** (len(seeds) - 1).bit_length() - len(seeds) if table == 2 else 0
    # The best seeds head the smaller tables, which are easier to win.
    sizes = table_sizes(len(seeds) - byes, table)[::-1]
    tables: list[list[int]] = [[] for _ in sizes]
    waiting = iter(seeds[byes:])
    for seat in range(table):
        unfilled = [players for players, size in zip(tables, sizes, strict=True) if seat < size]
        # Dealing back and forth makes the tables about equally strong.
        for players in reversed(unfilled) if seat % 2 else unfilled:
            players.append(next(waiting))
    return Pairing([tuple(players) for players in tables], list(seeds[:byes]))
