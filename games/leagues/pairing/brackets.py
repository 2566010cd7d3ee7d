"""A cup's bracket, which is fixed before its first match."""

from functools import lru_cache
from itertools import pairwise

from games.leagues.pairing.tables import Sides, Table, alone, knockout


@lru_cache(maxsize=32)
def bracket(players: int, table: int, sides: Sides = alone) -> list[list[Table]]:
    """Rounds of tables, each round from top to bottom. A table of one is a bye.

    A table lists lines, which are the seeds from 1 on as if the favourites always won. Whoever
    wins it takes its first line into the next round, and partners take its first two.
    """
    rounds: list[list[Table]] = []
    lines = list(range(1, players + 1))
    while len(lines) > 1:
        drawn = knockout(lines, table)
        rounds.append([*((bye,) for bye in drawn.byes), *drawn.tables])
        lines = sorted(line for each in rounds[-1] for line in each[: len(sides(len(each))[0])])
    # Tables that lead to the same one stand together.
    for later, earlier in pairwise(reversed(rounds)):
        headed_by = {each[0]: each for each in earlier}
        earlier[:] = [headed_by[line] for each in later for line in each if line in headed_by]
    return rounds
