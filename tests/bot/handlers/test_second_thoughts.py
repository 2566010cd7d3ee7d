"""A question is never skipped, and its answer holds only for what it showed."""

from datetime import timedelta

import pytest

from games.matches.models import Match
from games.players.models import Player


def status(match):
    return Match.objects.get(pk=match.pk).status


@pytest.mark.parametrize("text", ["pass", "R7"])
def test_choosing_a_match_does_not_confirm_a_loosely_typed_turn(club, duel, text):
    first, _second = duel(), duel()
    club.say(club.ann, text)
    club.tap(club.ann, f"{first} Ann")
    assert club.last(club.ann).text.startswith(f"Your turn · {first}")
    assert club.steps(first) == []


def test_choosing_a_match_does_not_confirm_a_second_pass(club, duel):
    first, second, _third = duel(), duel(), duel()
    for match in (first, second):
        club.say(club.ann, "/pass")
        club.tap(club.ann, f"{match} Ann")
    assert "You passed a moment ago" in club.last(club.ann).text
    assert (club.steps(first)[:1], club.steps(second)) == (["pass"], [])


@pytest.mark.parametrize(("text", "act"), [("/play R5", "play R5"), ("/pause", "pause")])
def test_which_match_names_the_act_and_is_answered_once(club, duel, text, act):
    first, _second = duel(), duel()
    assert f"“{act}”" in club.say(club.ann, text)
    question = club.last(club.ann)
    club.tap(club.ann, f"{first} Ann")
    assert (question.text, list(question.buttons)) == (f"Chosen: match {first}.", [])


def test_which_match_stays_open_when_the_act_is_refused(club, duel):
    first, _second = duel(), duel()
    club.say(club.ann, "/take R5")
    assert "no action cards" in club.tap(club.ann, f"{first} Ann").text
    assert len(club.last(club.ann).buttons) == 2


def test_a_pass_that_comes_after_its_time_out_gives_up_nothing_else(club, duel, stack):
    daily = duel()
    stack("R5 O7 G1 / V2", "O6 R7 G4 / V1", "R6 B2 I7 / Y3")
    club.begin(club.ann, club.bob, club.cat, options="pace=live timeouts=auto")
    club.wait(timedelta(minutes=5, seconds=5))
    assert "has just ended" in club.say(club.ann, "/pass")
    assert club.steps(daily) == []
    club.say(club.ann, f"/pass {daily}")
    assert club.steps(daily)[0] == "pass"


def test_a_pass_is_in_doubt_only_just_after_another_match_has_ended(club, duel):
    staying, ended = duel(), duel()
    club.say(club.bob, f"/resign {ended}")
    club.tap(club.bob, "Yes, resign")
    assert "has just ended" in club.say(club.ann, "/pass")
    club.wait(timedelta(minutes=6))
    club.say(club.ann, "/pass")
    assert club.steps(staying)[0] == "pass"


def test_an_admin_is_asked_before_cancelling_someone_elses_table(club):
    table = club.lobby(club.bob, club.cat)
    assert "Only whoever opened" in club.post(club.cat, "/cancel")
    assert "which Bob opened?" in club.post(club.admin, "/cancel")
    assert "Only whoever opened" in club.tap(club.cat, "Yes, cancel", club.group).text
    assert status(table) == "lobby"
    club.tap(club.admin, "Yes, cancel", club.group)
    assert status(table) == "cancelled"


def test_a_yes_to_cancelling_a_table_does_not_cancel_the_match_that_it_became(club):
    match = club.lobby(club.bob, club.cat)
    club.post(club.admin, "/cancel")
    club.post(club.bob, "/begin")
    club.tap(club.admin, "Yes, cancel", club.group)
    assert status(match) == "running"


def test_cancel_asks_before_ending_a_practice_match(club):
    club.say(club.ann, "/practice")
    assert "It ends without a result" in club.say(club.ann, "/cancel")
    assert club.match.status == "running"
    club.tap(club.ann, "Yes, cancel")
    assert club.match.status == "cancelled"


@pytest.mark.parametrize("since", ["declined", "moved"])
def test_an_admins_button_asks_again_once_the_match_has_gone_on(club, stack, since):
    stack("R5 O6 / V2", "O5 R6 / Y3")
    match = club.begin(club.admin, club.bob)
    club.post(club.admin, "/cancel")
    if since == "declined":
        club.tap(club.bob, "Play on")
    else:
        club.say(club.admin, "/play R5")
    club.tap(club.admin, "as an admin", club.group)
    assert status(match) == "running"
    club.tap(club.admin, "Yes, cancel", club.group)
    assert status(match) == "cancelled"


def test_forgetting_is_asked_afresh_when_it_would_cost_more(club):
    club.say(club.admin, "/forgetme")
    question = club.last(club.admin)
    club.league([club.ann, club.bob])
    club.tap(club.admin, "Yes, forget")
    assert "only organiser" in question.text
    assert Player.objects.filter(name="Eve").exists()
    club.tap(club.admin, "Yes, forget")
    assert not Player.objects.filter(name="Eve").exists()


def test_a_forget_button_of_0_1_0_leads_to_the_question(club):
    club.say(club.ann, "/start")
    club.press(club.ann, club.last(club.ann), f"forget:{Player.objects.get(name='Ann').pk}")
    assert club.labels(club.ann) == ["Yes, forget me", "No"]
    assert Player.objects.filter(name="Ann").exists()
