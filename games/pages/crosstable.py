"""Who placed above whom. It counts pairs of players, so it suits tables of any size."""

from dataclasses import dataclass

from games.leagues.standings import Row

MOST_PLAYERS = 20


@dataclass
class Tally:
    """One player's matches with another."""

    above: int = 0
    level: int = 0
    below: int = 0

    def add(self, result: int) -> None:
        self.above += result > 0
        self.level += result == 0
        self.below += result < 0

    @property
    def matches(self) -> int:
        return self.above + self.level + self.below

    @property
    def balance(self) -> str:
        return (
            "level"
            if self.above == self.below
            else "ahead"
            if self.above > self.below
            else "behind"
        )

    def __str__(self) -> str:
        return f"{self._with_halves(self.above)}–{self._with_halves(self.below)}"

    def _with_halves(self, wins: int) -> str:
        whole = wins + self.level // 2
        return f"{whole or ''}½" if self.level % 2 else str(whole)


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
