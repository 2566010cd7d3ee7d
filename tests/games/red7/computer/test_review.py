import pytest

from games.red7 import view
from games.red7.computer import better_turn
from tests.games.red7.tables import steps, table


def review(match, played):
    return better_turn(view(match, 0), [], steps(played), seed=0)


@pytest.mark.parametrize("played", ["pass", "play V1, end"])
def test_points_out_a_sure_win_that_was_thrown_away(played):
    advice = review(table("R7 V1 / B2", "/ O6", scoring="basic"), played)
    assert (advice.chance_played, advice.chance_better) == (0, 1)
    assert advice.steps[-1].verb.closes_turn
    assert advice.steps != steps(played)


def test_points_out_a_turn_that_stayed_in_but_badly():
    # Spending both cards at once leaves nothing for the next turn.
    match = table("R7 V1 / B2", "O1 / O6", scoring="basic")
    advice = review(match, "play R7, discard V1")
    assert advice.steps in (steps("play R7, end"), steps("discard V1"))
    assert advice.chance_better > advice.chance_played + 0.12


def test_says_nothing_when_the_turns_are_about_as_good():
    match = table("O7 Y7 / B2", "O1 O2 / O6", scoring="basic")
    assert review(match, "play O7, end") is None
    assert review(match, "play Y7, end") is None


@pytest.mark.parametrize("played", ["pass", "play R1, end"])
def test_says_nothing_when_the_round_was_lost_anyway(played):
    assert review(table("R1 / B2", "O1 / R7"), played) is None


def test_judges_a_3_without_the_card_that_it_drew():
    match = table("R3 / V2", "O2 / R7", deck="V1", actions="on", scoring="basic")
    assert review(match, "play R3, discard V1") is None
