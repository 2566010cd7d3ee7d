"""Who placed above whom. It counts pairs of players, so it suits tables of any size."""

from games.leagues.scoring.standings import Row
from games.leagues.scoring.tally import Tally

MOST_PLAYERS = 20


def cells(rows: list[Row]) -> list[list[Tally]]:
    """Nothing for a field that is too large to read, or that has no result yet."""
    if len(rows) > MOST_PLAYERS or not any(row.met for row in rows):
        return []
    table = []
    for row in rows:
        against = {other: Tally() for other in rows}
        for other, result in row.met:
            against.get(other, Tally()).add(result)
        table.append(list(against.values()))
    return table
