from collections import Counter
from itertools import combinations

import pytest

from games.leagues.pairing import round_robin
from games.leagues.pairing.round_robins import _schedule
from tests.games.leagues.pairing.seasons import pairs

FIELDS = [(players, size) for size in (2, 3, 4) for players in range(size + 1, 41)]
# For each table size, how often every pair meets, and the fields in which they do.
EXACT = {
    2: {1: range(3, 41)},
    3: {1: [7, 9, 13, 15, 19, 21, 25, 27, 31, 33, 37, 39], 2: [4, 6, 10, 12], 3: [5]},
    4: {1: [13, 16, 25, 28, 37, 40], 2: [7, 10], 3: [5, 8, 9, 12]},
}


def tables_of(players, size):
    return [table for tables in round_robin(players, size) for table in tables]


def exact_meetings(players, size):
    return next((times for times, fields in EXACT[size].items() if players in fields), None)


@pytest.mark.parametrize(("players", "size"), [*FIELDS, (47, 3), (53, 4)])
def test_a_season_is_fair(players, size):
    for tables in round_robin(players, size):
        assert {len(table) for table in tables} == {size}
        assert len({player for table in tables for player in table}) == size * len(tables)
    tables = tables_of(players, size)
    met = Counter(pairs(tables))
    assert set(met) == set(combinations(range(players), 2))
    if times := exact_meetings(players, size):
        assert set(met.values()) == {times}
    else:
        assert set(met.values()) <= {1, 2}
    seats = Counter(taken for table in tables for taken in enumerate(table))
    matches = len(tables) * size // players
    for player in range(players):
        times_in_seat = [seats[seat, player] for seat in range(size)]
        assert sum(times_in_seat) == matches
        assert max(times_in_seat) - min(times_in_seat) <= 1


@pytest.mark.parametrize(("players", "size"), FIELDS)
def test_a_season_is_short(players, size):
    tables = len(tables_of(players, size))
    matches = tables * size // players
    if (exact_meetings(players, size) or 1) > 1:
        assert matches <= 11
    else:
        enough = range(-(-(players - 1) // (size - 1)), 2 * players)
        fewest_if_equal = next(each for each in enough if each * players % size == 0)
        assert matches <= fewest_if_equal + size - 2
    fewest_rounds = -(-tables // (players // size))
    spare = {2: 0, 3: 5, 4: 8}[size] if players <= 15 else {2: 0, 3: 3, 4: 4}[size]
    assert len(round_robin(players, size)) <= fewest_rounds + spare


@pytest.mark.parametrize(
    ("players", "size"), [(9, 3), (12, 3), (15, 3), (27, 3), (33, 3), (8, 4), (16, 4), (28, 4)]
)
def test_nobody_sits_out_in_a_resolvable_design(players, size):
    assert {len(tables) for tables in round_robin(players, size)} == {players // size}


def test_seven_at_tables_of_four_take_each_seat_once():
    by_seat = zip(*tables_of(7, 4), strict=True)
    assert [sorted(players) for players in by_seat] == [list(range(7))] * 4


@pytest.mark.parametrize(("players", "size"), [(2, 2), (2, 3), (3, 3), (2, 4), (3, 4), (4, 4)])
def test_a_field_that_fits_one_table_plays_one_match(players, size):
    assert round_robin(players, size) == [[tuple(range(players))]]


def test_one_player_has_nobody_to_play():
    assert round_robin(1, 3) == []


def test_the_schedule_is_the_same_every_time():
    first = tables_of(17, 3)
    round_robin(17, 3)[0].clear()
    assert tables_of(17, 3) == first
    _schedule.cache_clear()
    assert tables_of(17, 3) == first
