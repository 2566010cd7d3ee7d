"""A season in which everyone meets everyone."""

from functools import lru_cache
from random import Random

from games.leagues.pairing.cyclic import cyclic_tables
from games.leagues.pairing.designs import DESIGNS
from games.leagues.pairing.seats import rotate_partners, rotate_seats
from games.leagues.pairing.tables import Sides, Table, alone, partnered

# Moves spent on trying to save one more round.
MOVES = 12_000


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
    return rotate_seats(_into_rounds(tables, players), table)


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


def _into_rounds(tables: list[Table], players: int) -> list[list[Table]]:
    """Few rounds, with nobody twice in one. Tables listed round by round need no more rounds."""
    # As bit masks, two tables clash exactly when they have a bit in common.
    by_mask = {sum(1 << player for player in table): table for table in tables}
    rounds = _first_fit(list(by_mask))
    fewest = -(-len(tables) // (players // len(tables[0])))
    random = Random(0)
    while len(rounds) > fewest and (fewer := _without_one(rounds, random)):
        rounds = fewer
    rounds.sort(key=len, reverse=True)
    return [sorted(by_mask[mask] for mask in masks) for masks in rounds]


def _first_fit(masks: list[int]) -> list[list[int]]:
    rounds = []
    while masks:
        busy, taken, left = 0, [], []
        for mask in masks:
            if mask & busy:
                left.append(mask)
            else:
                taken.append(mask)
                busy |= mask
        rounds.append(taken)
        masks = left
    return rounds


def _without_one(before: list[list[int]], random: Random) -> list[list[int]] | None:
    """Tabu search: a homeless table moves in where it clashes least, and evicts the clashes."""
    homeless, *rounds = sorted(map(list, before), key=len)
    busy = [sum(masks) for masks in rounds]
    barred_until = {mask: [0] * len(rounds) for masks in before for mask in masks}
    for move in range(MOVES):
        if not homeless:
            return rounds
        mask = homeless.pop(random.randrange(len(homeless)))
        clashes = [
            (mask & taken).bit_count() if until <= move else mask.bit_count() + 1
            for taken, until in zip(busy, barred_until[mask], strict=True)
        ]
        least = min(clashes)
        # Evicting several tables for one is a step back, to be taken only now and then.
        if least > 1 and random.random() > 0.02:
            homeless.append(mask)
            continue
        index = random.choice([index for index, count in enumerate(clashes) if count == least])
        for other in [other for other in rounds[index] if other & mask]:
            rounds[index].remove(other)
            homeless.append(other)
            barred_until[other][index] = move + random.randrange(2, 10)
        rounds[index].append(mask)
        busy[index] = sum(rounds[index])
    return None
