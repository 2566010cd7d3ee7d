"""Block designs, in which all pairs meet exactly equally often, given by their base tables.

Listed are those that the cyclic search would miss, or would spread over more rounds. A design in
which pairs meet two or three times is used only if it gives nobody more than 11 matches.
"""

from dataclasses import dataclass
from math import prod

from games.leagues.pairing.tables import Table


@dataclass(frozen=True)
class Design:
    """Players fall into blocks of the group's size, and one left over stays where they are.

    The group is a product of cyclic groups of these orders. Each of its elements shifts the base
    tables within the blocks. Where the base tables are a whole round, so is every shift of them.
    """

    orders: tuple[int, ...]
    bases: str

    def tables(self, players: int) -> list[Table]:
        size = prod(self.orders)
        moving = players - players % size
        bases = [[int(player) for player in base.split()] for base in self.bases.split(",")]
        shifted = (
            tuple(sorted(self._shift(each, by) if each < moving else each for each in base))
            for by in range(size)
            for base in bases
        )
        return list(dict.fromkeys(shifted))

    def _shift(self, player: int, by: int) -> int:
        """Adds digit by digit, without carrying."""
        place = 1
        for order in reversed(self.orders):
            digit = player // place % order
            player += ((digit + by // place) % order - digit) * place
            place *= order
        return player


# By players and table size.
DESIGNS = {
    (5, 3): Design((5,), "0 1 2, 0 1 3"),
    (6, 3): Design((5,), "0 1 5, 0 2 4"),
    (9, 3): Design((8,), "0 4 8, 1 2 7, 3 5 6"),
    (10, 3): Design((5,), "0 5 7, 1 2 3, 1 3 7, 2 5 6, 2 8 9, 4 7 9"),
    (12, 3): Design((11,), "0 4 9, 1 2 8, 3 5 6, 7 10 11"),
    (15, 3): Design((7,), "0 5 10, 1 4 8, 2 3 11, 6 12 14, 7 9 13"),
    (27, 3): Design(
        (26,), "0 13 26, 1 5 7, 2 3 10, 4 9 19, 6 17 22, 8 11 25, 12 21 24, 14 18 20, 15 16 23"
    ),
    (33, 3): Design(
        (32,),
        "0 16 32, 1 6 7, 2 5 25, 3 24 31, 4 12 26, 8 15 19, 9 18 21, 10 20 28, 11 13 30, "
        "14 27 29, 17 22 23",
    ),
    (8, 4): Design((7,), "0 1 3 7, 2 4 5 6"),
    (9, 4): Design((3, 3), "0 3 7 8, 1 2 4 5"),
    (10, 4): Design((5,), "0 2 3 5, 2 3 6 9, 4 5 8 9"),
    (12, 4): Design((11,), "0 1 4 9, 2 3 7 11, 5 6 8 10"),
    (16, 4): Design((15,), "0 5 10 15, 1 2 4 8, 6 7 9 13, 3 11 12 14"),
    (25, 4): Design((5, 5), "3 16 23 24, 7 9 18 24"),
    (28, 4): Design(
        (3, 3, 3), "0 1 2 27, 3 8 16 21, 4 6 17 22, 5 7 15 23, 9 12 19 24, 10 13 20 25, 11 14 18 26"
    ),
    (37, 4): Design((37,), "1 2 18 31, 6 12 16 31, 8 10 13 36"),
    (40, 4): Design((40,), "0 1 4 13, 0 2 7 24, 0 6 14 25, 0 10 20 30"),
}
