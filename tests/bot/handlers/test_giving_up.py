"""Nothing is given up or cancelled unless that was meant, of that match, as it stands."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot.ui.buttons import Action, match_button
from games.matches.models import Match

FORWARDED = {"forward_origin": {"type": "hidden_user", "sender_user_name": "Zoe", "date": 1}}


def status(match):
    return Match.objects.get(pk=match.pk).status


def test_an_admin_who_plays_is_asked_whether_they_mean_someone_elses_table(club):
    running, table = club.begin(club.admin, club.ann), club.lobby(club.bob)
    assert "Which match?" in club.post(club.admin, "/cancel")
    assert (status(running), status(table)) == ("running", "lobby")
    club.tap(club.admin, f"{table} Bob", club.group)
    assert (status(running), status(table)) == ("running", "cancelled")
    assert "cancelled by Eve" in club.last(club.bob).text


def test_an_admin_who_plays_has_one_vote_unless_they_say_otherwise(club):
    match = club.begin(club.ann, club.admin, club.cat)
    club.post(club.ann, "/cancel")
    assert "1 more player must agree" in club.post(club.admin, "/cancel@red7bot")
    assert "or a group admin" in club.tap(club.ann, "as an admin", club.group).text
    assert status(match) == "running"
    club.tap(club.admin, "as an admin", club.group)
    assert status(match) == "cancelled"
    assert all(club.heard(each, "cancelled by Eve") for each in (club.group, club.ann, club.cat))


def test_a_cancel_sent_twice_does_not_reach_the_next_match(club, duel):
    running, table = duel(), club.lobby(club.admin)
    club.post(club.admin, "/cancel")
    assert "between Ann and Bob?" in club.post(club.admin, "/cancel")
    club.tap(club.admin, "Play on", club.group)
    assert (status(running), status(table)) == ("running", "cancelled")


def test_words_after_cancel_or_leave_are_never_passed_over(club):
    own, other = club.lobby(club.admin), club.lobby(club.bob)
    for text in ("/cancel vacation", "/leave league"):
        assert "I don't know" in club.post(club.admin, text)
    club.post(club.admin, f"/cancel {other.pk}")
    assert (status(own), status(other)) == ("lobby", "cancelled")


def test_a_lobbys_cancel_button_does_nothing_to_the_match_that_it_became(club):
    match = club.lobby(club.ann, club.bob)
    club.tap(club.ann, "Options", club.group)
    message, cancel = club.find("Cancel the table", club.group)
    club.post(club.ann, "/begin")
    for user in (club.admin, club.ann):
        assert "already begun" in club.press(user, message, cancel.data).text
    assert [seat.votes for seat in club.match.seating] == [[], []]
    assert status(match) == "running"


def test_ending_a_turn_behind_after_a_3_asks_first(club, stack):
    stack("R3 G1 / V2", "O5 / R7", deck="B1")
    club.begin(club.ann, club.bob, options="actions=on")
    club.say(club.ann, "/play R3")
    assert "will not lead" in club.say(club.ann, "/end")
    assert club.steps() == ["play R3"]
    club.tap(club.ann, "Play it and go out")
    assert club.steps()[:2] == ["play R3", "end"]


@pytest.mark.parametrize("text", ["/pass", "play R5", "/cancel"])
def test_a_forwarded_message_is_not_obeyed(club, duel, text):
    duel()
    assert "forwarded" in club.send(club.ann, club.ann.chat, text, **FORWARDED)
    assert club.send(club.ann, club.group, "/cancel@red7bot", **FORWARDED) == ""
    assert (club.steps(), club.match.seating[0].votes) == ([], [])


def test_pass_without_its_slash_asks_first(club, duel):
    duel()
    assert "Give up the round?" in club.say(club.ann, "Pass")
    assert club.steps() == []


def test_a_pass_that_waited_out_an_outage_is_still_early_after_which_match(club, duel):
    typed_at = timezone.now() - timedelta(minutes=5)
    first, _second = duel(), duel()
    club.say(club.ann, "/pass", date=typed_at)
    club.tap(club.ann, f"{first} Ann")
    assert "before this turn began" in club.last(club.ann).text
    assert club.steps(first) == []


@pytest.fixture
def lined_up_twice(club, stack):
    """Bob's first lined-up turn has been played, and he has lined up R7. Gives the old button."""
    stack("R3 R5 G7 / V1", "R4 R6 R7 / V2")
    club.begin(club.ann, club.bob)
    club.say(club.bob, "/play R4")
    club.tap(club.bob, "Line it up")
    message, withdraw = club.find("✕ 1.", club.bob.chat)
    club.say(club.ann, "/play R3")
    club.say(club.bob, "/hand")
    for label in ("Line up", "R7", "End turn"):
        club.tap(club.bob, label)
    assert club.match.seating[1].lined_up == [["play R7", "end"]]
    return message, withdraw


def test_an_older_withdraw_button_leaves_the_new_turn_alone(club, lined_up_twice):
    message, withdraw = lined_up_twice
    assert "no longer lined up" in club.press(club.bob, message, withdraw.data).text
    assert club.match.seating[1].lined_up == [["play R7", "end"]]


def test_a_withdraw_button_of_0_1_0_works_on_the_newest_hand_alone(club, lined_up_twice):
    data = match_button("", Action.LINE_UP, club.match, 1, "").data
    club.press(club.bob, lined_up_twice[0], data)
    assert club.match.seating[1].lined_up
    club.press(club.bob, club.last(club.bob), data)
    assert not club.match.seating[1].lined_up


def test_a_dropped_turn_stays_dropped_when_a_resignation_would_make_it_good(club, stack):
    stack("R6 G1 / V2", "R5 R7 / V1", "O7 B2 / Y3")
    club.begin(club.ann, club.bob, club.cat)
    club.say(club.bob, "/play R5")
    club.tap(club.bob, "Line it up")
    club.say(club.ann, "/play R6")
    assert "lined-up turn was not safe" in club.last(club.bob).text
    club.say(club.ann, "/resign")
    club.tap(club.ann, "Yes, resign")
    assert (club.steps()[2:], club.mover) == (["resign 0"], club.bob)
