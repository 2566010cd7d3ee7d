"""A round of a knockout."""

from collections.abc import Sequence

from games.leagues.pairing.tables import Pairing, check, table_sizes


def knockout(seeds: Sequence[int], table: int) -> Pairing:
    """Each table's winner and every bye goes on: pass them in again, best seed first."""
    check(seeds, table)
    if len(seeds) < 2:
        return Pairing([], list(seeds))
    # Byes fill a field of pairs up to a power of two, so that no later round needs one.
    # Larger tables shrink instead.
    byes = 2 ** (len(seeds) - 1).bit_length() - len(seeds) if table == 2 else 0
    # The best seeds head the smaller tables, which are easier to win.
    sizes = table_sizes(len(seeds) - byes, table)[::-1]
    tables: list[list[int]] = [[] for _ in sizes]
    waiting = iter(seeds[byes:])
    for seat in range(table):
        unfilled = [players for players, size in zip(tables, sizes, strict=True) if seat < size]
        # Dealing back and forth makes the tables about equally strong.
        for players in reversed(unfilled) if seat % 2 else unfilled:
            players.append(next(waiting))
    return Pairing([tuple(players) for players in tables], list(seeds[:byes]))
