"""A season in which everyone meets everyone."""

from functools import lru_cache

from games.leagues.pairing.cyclic import cyclic_tables
from games.leagues.pairing.designs import DESIGNS
from games.leagues.pairing.rounds import into_rounds
from games.leagues.pairing.seats import rotate_partners, rotate_seats
from games.leagues.pairing.tables import Sides, Table, alone, partnered


def round_robin(players: int, table: int, sides: Sides = alone) -> list[list[Table]]:
    """Rounds of tables over the players 0 to `players` - 1. Fewer than two play no rounds.

    Everyone plays equally many matches. Every pair meets; no pair meets two times more than
    another, and nobody has one seat, or one partner, two times more than another.
    """
    with_partners = players > table and partnered(sides, table)
    rounds = _partnered(players, table, sides) if with_partners else _schedule(players, table)
    return [list(tables) for tables in rounds]


@lru_cache(maxsize=128)
def _partnered(players: int, table: int, sides: Sides) -> list[list[Table]]:
    return rotate_partners(_schedule(players, table), sides)


@lru_cache(maxsize=128)
def _schedule(players: int, table: int) -> list[list[Table]]:
    if players < 2:
        return []
    if players <= table:
        return [[tuple(range(players))]]
    if table == 2:
        tables = _circle(players)
    elif (players, table) in DESIGNS:
        tables = DESIGNS[players, table].tables(players)
    else:
        tables = cyclic_tables(players, table)
    return rotate_seats(into_rounds(tables, players), table)


def _circle(players: int) -> list[Table]:
    """The circle method, round after round. In an odd field the centre is empty."""
    circle = players if players % 2 else players - 1
    tables: list[Table] = []
    for turn in range(circle):
        if circle < players:
            tables.append((turn, circle))
        for step in range(1, circle // 2 + 1):
            tables.append(((turn + step) % circle, (turn - step) % circle))
    return tables
