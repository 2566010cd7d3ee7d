import pytest

from games.catalogue import GAMES
from games.leagues.pairing import bracket, divisions_needed, largest_division, matches_each


def test_the_first_two_seeds_start_at_opposite_halves_with_the_byes():
    assert bracket(6, 2) == [[(1,), (4, 5), (2,), (3, 6)], [(1, 4), (2, 3)], [(1, 2)]]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("table", [2, 3, 4])
def test_each_round_seats_just_those_whom_the_last_sent_on(game, table):
    for players in range(2, 70):
        lines = list(range(1, players + 1))
        for tables in bracket(players, table, game.sides):
            assert sorted(sum(tables, ())) == lines
            lines = sorted(n for each in tables for n in each[: len(game.sides(len(each))[0])])
        assert lines == [1]


@pytest.mark.parametrize("table", [2, 3, 4])
def test_no_division_has_more_fixtures_than_can_be_open(table):
    largest = largest_division(table, 6)
    assert max(matches_each(size, table) for size in range(2, largest + 1)) <= 6
    assert matches_each(largest + 1, table) > 6
    assert [divisions_needed(n, table, 6) for n in (2, largest, largest + 1)] == [1, 1, 2]
