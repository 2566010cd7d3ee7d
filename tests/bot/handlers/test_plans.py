"""Planning ahead in the chat."""

import pytest

from bot.ui.buttons import Action, match_button


@pytest.fixture
def undecided(club, stack):
    """Ann is to move, and no one turn of Bob's answers all that she might do."""
    stack("R5 O6 R7 G1 V3 / V2", "O5 G4 B2 V1 Y4 I2 R1 / Y3")
    club.begin(club.ann, club.bob)


def labels(club, user):
    return [button.text for button in club.last(user).buttons]


def plan_of_bob(club):
    return club.match.seating[1].lined_up


def test_one_tap_lines_up_all_that_is_suggested_however_often_it_lands(club, undecided):
    offered = [label[2:] for label in labels(club, club.bob) if label.startswith("📌")][:-1]
    message, everything = club.find("📌 All three", club.bob.chat)
    for _twice in range(2):
        club.press(club.bob, message, everything.data)
    listed = [label for label in labels(club, club.bob) if label.startswith(("✕", "📌", "Line"))]
    assert listed == [f"✕ {place}. {label}" for place, label in enumerate(offered, 1)]
    club.say(club.ann, "/play O6")
    assert club.match.mover.name == "Ann"
    assert len(club.steps()) > 2


def test_turns_are_withdrawn_one_by_one_or_all_at_once(club, undecided):
    club.tap(club.bob, "📌 All three")
    first, _second, third = plan_of_bob(club)
    club.tap(club.bob, "✕ 2.")
    assert plan_of_bob(club) == [first, third]
    club.tap(club.bob, "Withdraw all")
    assert plan_of_bob(club) == []


def test_leaving_the_composer_keeps_the_plan(club, duel):
    duel()
    club.say(club.bob, "/play R6")
    for label in ("Line it up", "Line up another", "Back"):
        club.tap(club.bob, label)
    assert plan_of_bob(club) == [["play R6", "end"]]
    assert "✕ 1. Play ❤️R6" in labels(club, club.bob)


def test_a_fourth_turn_is_refused_with_what_to_do(club, undecided):
    club.tap(club.bob, "📌 All three")
    data = match_button("", Action.LINE_UP, club.match, 1, "pG4e").data
    assert "Withdraw one first" in club.press(club.bob, club.last(club.bob), data).text


def test_a_typed_play_that_needs_the_opponents_new_rule_is_played_under_it(club, stack):
    stack("R6 G1 / V2", "B4 O1 / Y3", "I1 / R7")
    club.begin(club.ann, club.bob, club.cat)
    club.say(club.bob, "/play B4")
    club.tap(club.bob, "Line it up")
    club.say(club.ann, "/discard G1")
    assert club.steps()[:3] == ["discard G1", "play B4", "end"]


def test_the_way_back_invites_a_plan_only_where_one_can_be_made(club, duel, trio):
    first, second, _third = duel(), trio(), duel()
    club.say(club.ann, f"/play R5 {first}")
    club.tap(club.ann, "‹ Plan vs Bob")
    assert "Line up another" in labels(club, club.ann)
    club.say(club.ann, f"/pass {second}")
    assert f"‹ {second} Bob, Cat" in labels(club, club.ann)


def test_the_only_turn_is_told_as_played_for_them(club, stack):
    stack("R5 R7 / V2", "O6 / Y3")
    club.say(club.bob, "/settings autoplay on")
    club.begin(club.ann, club.bob)
    club.say(club.ann, "/play R5")
    assert club.steps()[2:] == ["play O6", "end"]
    assert "O6 (automatically)" in club.last(club.bob).text
