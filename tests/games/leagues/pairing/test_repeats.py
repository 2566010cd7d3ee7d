"""No opponent or partner comes round again where the whole season can avoid it."""

from collections import Counter
from itertools import combinations

import pytest

from games.catalogue import GAMES
from games.leagues.pairing import new_partners, round_robin, swiss
from tests.games.leagues.office import seated
from tests.games.leagues.pairing.seasons import pairs, swiss_season

SIDES = GAMES["words"].sides


def partnerships(tables):
    fours = [table for table in tables if len(table) == 4]
    return Counter(frozenset(table[seat::2]) for table in fours for seat in (0, 1))


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(5, 2, 4), (5, 2, 5), (6, 2, 4), (6, 2, 5), (7, 2, 7), (8, 2, 7), (10, 2, 9), (12, 3, 4)],
)
def test_a_swiss_has_no_rematch_whatever_the_results(players, size, rounds):
    for seed in range(25):
        season = list(swiss_season(players, size, rounds, seed))
        assert [each.repeats for each in season] == [0] * rounds
        byes = [player for each in season for player in each.pairing.byes]
        assert len(byes) == len(set(byes))


def test_the_closest_round_gives_way_only_if_it_would_force_a_rematch():
    played = [(1, 2), (3, 4), (5, 6), (2, 3), (4, 5), (6, 1)]
    # After these, only the triangles 1, 3, 5 and 2, 4, 6 would not have met.
    points = {1: 9, 4: 9, 2: 5, 5: 5, 3: 0, 6: 0}
    closest = {(1, 4), (2, 5), (3, 6)}
    assert set(pairs(swiss(list(points), points, 2, played, {}).tables)) == closest
    wiser = set(pairs(swiss(list(points), points, 2, played, {}, rounds_after=1).tables))
    assert len(wiser & closest) == 1


def test_the_bye_moves_up_to_spare_a_rematch():
    assert swiss([1, 2, 3], {}, 2, [(1, 2)], {}).byes != [3]


def test_a_league_of_six_plays_its_four_rounds_without_one(office):
    office.found("FEDCBA", "format=swiss")
    office.rule_season()
    met = [frozenset(seated(fixture)) for fixture in office.fixtures()]
    assert len(met) == len(set(met)) == 12


@pytest.mark.parametrize("players", [*range(5, 21), 28, 39, 40])
def test_a_round_robin_repeats_no_partner_and_still_rotates_seats(players):
    tables = [table for each in round_robin(players, 4, SIDES) for table in each]
    assert set(partnerships(tables).values()) == {1}
    assert pairs(tables) == pairs(table for each in round_robin(players, 4) for table in each)
    seats = Counter(taken for table in tables for taken in enumerate(table))
    times = [seats[seat, player] for seat in range(4) for player in range(players)]
    assert max(times) - min(times) <= 1


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (7, 4), (8, 7), (16, 5)])
def test_a_swiss_repeats_no_partner(players, rounds):
    season = swiss_season(players, 4, rounds, sides=SIDES)
    tables = [table for each in season for table in each.pairing.tables]
    assert set(partnerships(tables).values()) == {1}


def test_a_table_is_reseated_only_to_part_former_partners():
    fresh, stale = new_partners([(1, 2, 4, 3), (5, 6, 7, 8)], [(1, 5, 3, 7)], SIDES)
    assert fresh == (1, 2, 4, 3)
    assert {5, 7} not in list(partnerships([stale]))


def test_five_in_a_league_each_partner_each_once_and_a_late_entry_repeats_few(office):
    office.found("ABCDE", "game=words table=4 pairings=review")
    everyone = Counter(map(frozenset, combinations("ABCDE", 2)))
    assert partnerships(map(seated, office.fixtures())) == everyone
    office.join("F")
    had = partnerships(map(seated, office.fixtures()))
    assert [times for pair, times in had.items() if "F" in pair] == [1, 1]
