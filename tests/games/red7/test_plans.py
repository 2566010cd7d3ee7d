"""The only turn, and the turns that a waiting player is offered."""

from random import Random

import pytest

from games.red7 import Actions, Draft, Rules, view
from games.red7.computer.plans import suggest
from games.red7.game import RED7, Play
from games.red7.steps import written
from tests.games.red7.tables import play, steps, table, thrifty_turn


def only_turn(match):
    return ", ".join(Play(1, match).only_turn or [])


@pytest.mark.parametrize(
    ("mine", "theirs", "rules", "expected"),
    [
        pytest.param("R7 / V2", "O1 / Y6", {}, "play R7, end", id="one"),
        pytest.param("R7 O7 / V2", "O1 / Y6", {}, "", id="two"),
        pytest.param("O1 / V5", "O2 / Y6 Y2 B2", {}, "", id="none"),
        pytest.param("V4 / V2", "O1 / Y6", {}, "discard V4", id="a discard"),
        pytest.param("R7 G2 / V2", "O1 / Y5", {}, "", id="with or without a discard"),
        pytest.param("R6 V3 / I4", "O1 / Y6 B6 G6", {}, "play R6, end", id="no actions"),
        pytest.param("R6 V3 / I4", "O1 / Y6 B6 G6", {"actions": "on"}, "", id="beside a gamble"),
        pytest.param("R3 / V1", "O1 / Y2", {"actions": "on"}, "", id="a draw"),
        pytest.param("I3 / V1", "O1 / Y7", {"actions": "on"}, "", id="only a gamble"),
    ],
)
def test_the_only_turn_leaves_nothing_to_choose(mine, theirs, rules, expected):
    assert only_turn(table(mine, theirs, deck="B1", **rules)) == expected


def test_turns_that_differ_only_in_order_are_one():
    match = table("O5 B5 / V1", "O1 / V5 V4 V3", actions="on")
    assert len(list(Draft.of(view(match, 0)).safe_turns())) == 2
    assert only_turn(match) == "play O5, play B5, end"


@pytest.mark.parametrize(("deck", "expected"), [("", "discard V7"), ("B1", "")])
def test_a_draw_tells_apart_two_ways_to_the_same_table(deck, expected):
    match = table("V7 / V2", "O1 / R7 O7", actions="on", deck=deck)
    assert steps("play V7, canvas V7, end") in Draft.of(view(match, 0)).safe_turns()
    assert only_turn(match) == expected


def test_the_rest_of_a_turn_is_never_the_only_turn():
    match = play(table("R3 / V1", "O1 / Y2", actions="on", deck="G1"), "play R3")
    assert list(Draft.of(view(match, 0)).safe_turns()) == [steps("end")]
    assert only_turn(match) == ""


def test_a_play_that_needs_a_new_rule_can_be_lined_up():
    waiting = view(table("O1 / R7", "G2 / V1"), 1).on_turn()
    assert not list(Draft.of(waiting).safe_turns())
    (played,) = Draft.of(waiting).choices_for_later()[:1]
    assert [each.steps for each in played.choices_for_later()] == [steps("play G2, end")]


def test_a_card_that_leads_only_today_is_passed_over():
    match = table("O1 O2 O3 O4 O5 O6 O7 / V1", "R7 V2 / I1", turn=0)
    waiting = view(match, 1)
    assert steps("play V2, end") in Draft.of(waiting.on_turn()).safe_turns()
    assert suggest(waiting, [], 1) == [steps("play R7, end")]


def waits(rules, seats):
    """Each wait of seat 0 in some first rounds, with the position in which its turn comes."""
    for seed in range(25):
        state, before = RED7.begin(rules, RED7.shuffle(rules, seats, Random(seed))), None
        while state.turn is not None:
            if state.may_plan(0):
                before = before or state
            elif state.turn == 0 and before:
                yield before, state
                before = None
            for step in written(thrifty_turn(state.match)):
                state = state.then(step)


@pytest.mark.parametrize(("actions", "seats"), [("off", 2), ("off", 4), ("on", 3), ("v1.1", 2)])
def test_suggestions_can_be_lined_up_and_are_mostly_played(actions, seats):
    played = []
    for before, then in waits(Rules(actions=Actions(actions)), seats):
        plan = [written(turn) for turn in suggest(before.view(0), [], 3)]
        assert len({*map(tuple, plan)}) == len(plan) <= 3
        for turn in plan:
            before.check_plan(0, turn)
        if not then.hopeless:
            played.append(any(map(then.still_good, plan)))
    assert sum(played) > len(played) * (0.85 if actions == "off" else 0.5)


def test_what_is_lined_up_is_not_suggested_again():
    for before, _then in waits(Rules(), 2):
        first = suggest(before.view(0), [], 1)
        assert not set(first) & set(suggest(before.view(0), first, 2))
