"""Searches for the tables of a round robin of any size.

Stand the players in a circle and turn a few base tables all the way round it. Everyone then plays
equally often, and two players meet as often as their distance occurs within the base tables. So
only those few tables have to be searched for.
"""

from itertools import combinations, count
from random import Random

from games.leagues.pairing.tables import Table

# Effort is counted in steps and not in seconds, so that every machine finds the same schedule.
ATTEMPTS = 6
MOVES_PER_BASE_TABLE = 100


def cyclic_tables(players: int, size: int) -> list[Table]:
    """The shortest season found in which all pairs meet, equally often to within one."""
    random = Random(0)
    for matches in count(-(-(players - 1) // (size - 1))):
        for _ in range(ATTEMPTS):
            if tables := _attempt(players, size, matches, random):
                return tables
    raise AssertionError("unreachable")


def _attempt(players: int, size: int, matches: int, random: Random) -> list[Table]:
    """Tries for a season of so many matches each. A base table gives everyone `size` of them."""
    bases, rest = divmod(matches, size)
    # A symmetrical table is back in place after part of a turn, and so gives fewer.
    if rest == 0:
        tables = []
    elif rest == 1 and players % size == 0:
        tables = _turned(list(range(0, players, players // size)), players // size, players)
    elif rest == 2 and size == 4 and players % 2 == 0:
        half = players // 2
        step = random.randrange(1, (half + 1) // 2)
        tables = _turned([0, step, half, half + step], half, players)
    else:
        return []
    meetings = _Meetings(players, matches * (size - 1))
    for table in tables:
        if 0 in table:
            for other in table:
                meetings.at[other] += other != 0
    found = [random.sample(range(players), size) for _ in range(bases)]
    if not _improve(found, meetings, random):
        return []
    tables += [table for base in found for table in _turned(base, players, players)]
    return tables if len(set(map(frozenset, tables))) == len(tables) else []


def _turned(base: list[int], steps: int, players: int) -> list[Table]:
    return [tuple((player + step) % players for player in base) for step in range(steps)]


class _Meetings:
    """How often player 0 meets each of the others; by symmetry it is the same for all."""

    def __init__(self, players: int, opponents: int) -> None:
        self.at = [0] * players
        self.fewest = opponents // (players - 1)
        self.most = -(-opponents // (players - 1))

    def add(self, player: int, others: list[int], times: int) -> int:
        """Counts a player in or out of a base table, and gives the change in faults."""
        at, change = self.at, 0
        for other in others:
            # A negative index goes round the circle the other way.
            for distance in (player - other, other - player):
                lower = at[distance] if times > 0 else at[distance] - 1
                change += (lower >= self.most) - (lower < self.fewest)
                at[distance] += times
        return change * times

    def even(self) -> bool:
        return all(self.fewest <= times <= self.most for times in self.at[1:])


def _improve(bases: list[list[int]], meetings: _Meetings, random: Random) -> bool:
    """Moves one player at a time to the best other place, until the meetings are even."""
    for base in bases:
        for one, other in combinations(base, 2):
            meetings.add(one, [other], 1)
    for _ in range(MOVES_PER_BASE_TABLE * len(bases)):
        if meetings.even():
            break
        base = random.choice(bases)
        old = base.pop(random.randrange(len(base)))
        meetings.add(old, base, -1)
        choices = []
        for player in range(len(meetings.at)):
            if player not in base:
                faults = meetings.add(player, base, 1)
                meetings.add(player, base, -1)
                # The noise lets the search climb out of a dead end.
                choices.append((faults + 4 * (player == old) * random.random(), player))
        least = min(choices)[0]
        new = random.choice([player for faults, player in choices if faults == least])
        meetings.add(new, base, 1)
        base.append(new)
    return meetings.even()
