from random import Random

import pytest

from games.leagues.pairing import Pairing, knockout


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("players", range(2, 41))
def test_a_knockout_ends_in_one_final_in_the_fewest_rounds(players, size):
    random, seeds, rounds = Random(players), list(range(players)), 0
    while len(seeds) > 1:
        pairing = knockout(seeds, size)
        tables, byes = pairing.tables, pairing.byes
        assert sorted(sum(tables, tuple(byes))) == seeds
        assert all(2 <= len(table) <= size for table in tables)
        assert byes + [min(table) for table in tables] == seeds[: len(byes) + len(tables)]
        assert not byes or (size, rounds) == (2, 0)
        seeds = sorted(byes + [random.choice(table) for table in tables])
        rounds += 1
    assert (len(tables), byes) == (1, [])
    assert size ** (rounds - 1) < players <= size**rounds


def test_the_best_seeds_have_the_easiest_draw():
    assert knockout(range(1, 7), 2) == Pairing([(3, 6), (4, 5)], [1, 2])
    assert knockout(range(1, 9), 4).tables == [(1, 4, 5, 8), (2, 3, 6, 7)]
    assert knockout(range(1, 6), 4).tables == [(1, 4), (2, 3, 5)]


def test_a_lone_seed_goes_on():
    assert knockout([9], 4) == Pairing([], [9])
