"""What all formats share."""

from collections.abc import Sequence
from dataclasses import dataclass

TABLE_SIZES = (2, 3, 4)

# Players in seat order.
Table = tuple[int, ...]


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
