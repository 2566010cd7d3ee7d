"""Orders the players at each table so that seats and partners rotate."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

from games.leagues.pairing.tables import Sides, Table, partners

# A player, and which run of as many of their matches as a table has seats.
Run = tuple[int, int]
# A seat and its player, or two partners.
Use = tuple[str, int, int]
# Passes over a season's tables, before settling for partners that are not quite even.
PATIENCE = 2000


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


def rotate_partners(rounds: list[list[Table]], sides: Sides) -> list[list[Table]]:
    """Seats a whole season so that partners and seats both come round evenly.

    Each table with a fault is seated afresh, and a fault weighs more the longer it lasts.
    """
    tables, random = [table for tables in rounds for table in tables], Random(0)
    players = sorted({player for table in tables for player in table})
    fewest, spare = divmod(len(tables), len(players))
    orders = [{order: _uses(order, sides) for order in permutations(each)} for each in tables]
    used = Counter(use for index, table in enumerate(tables) for use in orders[index][table])
    pairs = len(players) * (len(players) - 1) // 2
    most_paired = -(-len(tables) * len(partners(tables[0], sides)) // pairs)
    bounds = {"seat": (fewest, fewest + bool(spare)), "partners": (0, most_paired)}
    weight = {use: 1 for each in orders for uses in each.values() for use in uses}

    def cost(uses: list[Use]) -> tuple[int, float]:
        excess = (
            weight[use] * ((used[use] >= bounds[use[0]][1]) - (used[use] < bounds[use[0]][0]))
            for use in uses
        )
        return sum(excess), random.random()

    for _ in range(PATIENCE):
        faults = [use for use in weight if not bounds[use[0]][0] <= used[use] <= bounds[use[0]][1]]
        if not faults:
            break
        for use in faults:
            weight[use] += 1
        troubled = {use[2] for use in faults}
        for index, table in enumerate(tables):
            if troubled.intersection(table):
                used.subtract(orders[index][table])
                tables[index] = min(orders[index].items(), key=lambda each: cost(each[1]))[0]
                used.update(orders[index][tables[index]])
    ordered = iter(tables)
    return [[next(ordered) for _ in each] for each in rounds]


def _uses(table: Table, sides: Sides) -> list[Use]:
    seats = [("seat", seat, player) for seat, player in enumerate(table)]
    return seats + [("partners", one, other) for one, other in partners(table, sides)]


def new_partners(
    tables: Iterable[Table], played: Iterable[Sequence[int]], sides: Sides
) -> list[Table]:
    """Reorders only those tables at which it spares someone a partner whom they have had."""
    had = Counter(pair for table in played for pair in partners(table, sides))
    seated = []
    for table in tables:
        orders = (
            permutations(table) if any(had[pair] for pair in partners(table, sides)) else [table]
        )
        seated.append(
            min(orders, key=lambda order: sum(had[pair] for pair in partners(order, sides)))
        )
        had.update(partners(seated[-1], sides))
    return seated


def next_seats(
    tables: Iterable[Table], played: Iterable[Sequence[int]], sides: Sides
) -> list[Table]:
    """Partners stay partners. Players get the seats they have had least, then not their last."""
    had: Counter[tuple[int, int]] = Counter()
    last: dict[int, int] = {}
    for table in played:
        for seat, player in enumerate(table):
            had[player, seat] += 1
            last[player] = seat

    def seated(table: Table) -> Table:
        costs = {}
        for player in table:
            counts = [had[player, seat] for seat in range(len(table))]
            for seat, count in enumerate(counts):
                # Squaring each player's lead in a seat puts the most lopsided player first.
                lead = (count - min(counts)) ** 2
                costs[seat, player] = lead * (len(table) + 1) + (last.get(player) == seat)
        orders = sorted(
            permutations(table), key=lambda order: sum(map(costs.__getitem__, enumerate(order)))
        )
        return next(order for order in orders if partners(order, sides) == partners(table, sides))

    return list(map(seated, tables))
