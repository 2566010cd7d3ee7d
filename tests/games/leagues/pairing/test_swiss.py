from collections import Counter

import pytest

from games.leagues.pairing import Pairing, swiss
from tests.games.leagues.pairing.seasons import swiss_season


def groups(pairing):
    return [set(table) for table in pairing.tables]


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("players", [*range(2, 18), 27, 40])
def test_a_season_seats_everyone_fairly(players, size):
    byes, seats = Counter(), Counter()
    rounds_without_repeats = {2: min(players // 2, 6), 3: min(players // 4, 6), 4: players // 7}
    for number, played in enumerate(swiss_season(players, size, 6), 1):
        tables, resting = played.pairing.tables, played.pairing.byes
        assert sorted(sum(tables, tuple(resting))) == list(range(players))
        assert len(resting) == (players % 2 if size == 2 else 0)
        assert len(tables) == -(-(players - len(resting)) // size)
        sizes = [len(table) for table in tables]
        assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= size
        if number <= rounds_without_repeats[size]:
            assert played.repeats == 0
        byes.update(resting)
        assert max(byes.values(), default=0) <= 1 + min(byes[each] for each in range(players))
        seats.update(taken for table in tables for taken in enumerate(table))
    assert max(seats.values()) <= {2: 5, 3: 4, 4: 4}[size]


def test_like_scores_sit_together():
    points = {10: 3, 20: 3, 30: 3, 40: 1, 50: 1, 60: 1, 70: 0, 80: 0}
    assert groups(swiss(list(points), points, 3, [], {})) == [{10, 20, 30}, {40, 50, 60}, {70, 80}]


def test_a_repeat_is_avoided_at_the_least_cost_in_scores():
    points = {1: 5, 2: 5, 3: 4, 4: 4, 5: 0, 6: 0}
    tables = groups(swiss(list(points), points, 2, [(1, 2), (1, 3)], {}))
    assert tables == [{1, 4}, {2, 3}, {5, 6}]


def test_the_only_round_without_a_repeat_is_found():
    unplayed = [{1, 6}, {2, 5}, {3, 4}]
    played = [(a, b) for a in range(1, 7) for b in range(1, a) if {a, b} not in unplayed]
    assert groups(swiss(range(1, 7), {}, 2, played, {})) == unplayed


def test_a_second_meeting_comes_before_a_third():
    played = [(1, 2), (2, 1), (1, 3), (3, 1), (1, 4), (2, 3)]
    assert groups(swiss([1, 2, 3, 4], {}, 2, played, {})) == [{1, 4}, {2, 3}]


def test_the_bye_goes_to_the_lowest_who_has_had_fewest():
    assert swiss([5, 6, 7], {}, 2, [], {7: 1}).byes == [6]


def test_seats_rotate_and_players_who_left_are_ignored():
    assert swiss([1, 2], {}, 2, iter([(1, 98), (99, 2)]), {99: 1}).tables == [(2, 1)]


def test_nobody_to_pair():
    assert swiss([], {}, 3, [], {}) == Pairing([], [])
    assert swiss([7], {}, 3, [], {}) == Pairing([], [7])
