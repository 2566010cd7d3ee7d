"""Orders the players at each table so that seats rotate."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

from games.leagues.pairing.tables import Table

# A player, and which run of as many of their matches as a table has seats.
Run = tuple[int, int]


def rotate_seats(rounds: list[list[Table]], size: int) -> list[list[Table]]:
    """Seats a whole season: in each run of `size` matches a player takes each seat once.

    This colours the edges between tables and runs with seats, which Kőnig's theorem says can
    always be done.
    """
    seated: list[dict[int, Run]] = []
    table_at: defaultdict[Run, dict[int, int]] = defaultdict(dict)
    matches: Counter[int] = Counter()

    def exchange(run: Run, wanted: int, spare: int) -> None:
        """Frees the seat `wanted` for a run, by exchanging two seats along a chain of tables."""
        chain, link = [], run
        while wanted in table_at[link]:
            chain.append(table_at[link][wanted])
            link = seated[chain[-1]][spare]
        for index in chain:
            for seat in (wanted, spare):
                del table_at[seated[index][seat]][seat]
        for index in chain:
            seats = seated[index]
            seats[wanted], seats[spare] = seats[spare], seats[wanted]
            for seat in (wanted, spare):
                table_at[seats[seat]][seat] = index

    for index, table in enumerate(table for tables in rounds for table in tables):
        seated.append({})
        for seat, player in enumerate(table):
            run = (player, matches[player] // size)
            matches[player] += 1
            if seat in table_at[run]:
                exchange(run, seat, min(set(range(size)) - set(table_at[run])))
            seated[index][seat] = run
            table_at[run][seat] = index
    ordered = (tuple(seats[seat][0] for seat in range(size)) for seats in seated)
    return [[next(ordered) for _ in tables] for tables in rounds]


def next_seats(tables: Iterable[Table], played: Iterable[Sequence[int]]) -> list[Table]:
    """Seats one round: players get the seats they have had least, and then not their last."""
    had: Counter[tuple[int, int]] = Counter()
    last: dict[int, int] = {}
    for table in played:
        for seat, player in enumerate(table):
            had[player, seat] += 1
            last[player] = seat

    def staleness(order: Table) -> tuple[int, int]:
        # Squaring each player's lead in a seat puts the most lopsided player first.
        leads = (
            had[player, seat] - min(had[player, other] for other in range(len(order)))
            for seat, player in enumerate(order)
        )
        again = sum(last.get(player) == seat for seat, player in enumerate(order))
        return sum(lead**2 for lead in leads), again

    return [min(permutations(table), key=staleness) for table in tables]
