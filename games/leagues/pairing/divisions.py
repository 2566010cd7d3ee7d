"""How many divisions a field needs, so that nobody has more fixtures than can be open at once."""

from collections import Counter

from games.leagues.pairing.round_robins import round_robin

# Beyond this a schedule takes long to find, and a table no longer fits on a phone.
LARGEST = 16


def matches_each(players: int, table: int) -> int:
    seated = Counter(n for tables in round_robin(players, table) for each in tables for n in each)
    return max(seated.values(), default=0)


def largest_division(table: int, most_matches: int) -> int:
    """Every smaller one fits too, which at tables of three and four does not go without saying."""
    size = table
    while size < LARGEST and matches_each(size + 1, table) <= most_matches:
        size += 1
    return size


def divisions_needed(players: int, table: int, most_matches: int) -> int:
    return max(min(-(-players // largest_division(table, most_matches)), players // 2), 1)
