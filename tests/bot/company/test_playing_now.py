from datetime import timedelta

import pytest
from django.db.transaction import atomic

from games.common.refusal import Refusal
from games.matches import gathering
from games.matches.models import Match
from games.players.models import Player
from tests.bot.delivery.sitting.phone import Phone

MINUTE = timedelta(minutes=1)


def gather(club, match, *others):
    club.say(club.ann, f"/now {match}")
    for user in others:
        club.tap(user, "I'm here")


def test_one_button_calls_the_table_and_one_tap_answers(club, either, hand):
    match, *_turns = either
    club.say(club.bob, "/hand")
    club.go_away()
    phone = Phone(club, club.bob)
    club.tap(club.ann, "💬 Table")
    message, button = club.find("Playing now", club.ann.chat)
    assert club.press(club.ann, message, button.data).text == "I have called Bob."
    club.press(club.ann, message, button.data)
    assert (len(phone.posts), phone.sounds) == (1, 1)
    assert f"Ann is playing {match}" in club.last(club.bob).text
    assert "🟢 Here: Ann" in hand(club.bob).text

    club.tap(club.bob, "I'm here")
    assert phone.left_behind == [hand(club.bob)]
    assert "🟢 Here: Ann, You" in hand(club.bob).text
    assert "🟢 Here: You, Bob" in hand(club.ann).text
    after = Match.objects.get(pk=match.pk)
    assert (after.clock.deadline, after.pace) == (match.clock.deadline, match.pace)


def test_the_message_holds_to_the_match_that_is_being_played(club, duel, hand):
    match, other = duel(), duel()
    gather(club, match, club.bob)
    club.say(club.ann, f"/play R5 {match}")
    assert Phone(club, club.ann).on_show == match.pk
    club.say(club.bob, f"/play R6 {match}")
    club.tap(club.ann, "🟢 Table")
    club.tap(club.ann, "I have to go")
    assert "Here: You · Not now: Ann" in hand(club.bob).text
    club.say(club.ann, f"/play R7 {match}")
    assert Phone(club, club.ann).on_show == other.pk


def test_whoever_is_here_follows_every_move_silently(club, trio, hand):
    club.cat.first_name, club.cat.username = "Bob", None
    gather(club, trio(), club.cat)
    assert "Here: You, Bob" in hand(club.ann).text
    assert "Here: You, Bob\n" not in hand(club.ann).text + "\n"
    club.go_away()
    phone = Phone(club, club.cat)
    club.say(club.ann, "/play R5")
    assert "R5" in hand(club.cat).text
    assert phone.sounds == 0


def test_a_turn_of_the_match_being_played_rings_though_another_has_rung(club, duel):
    match, other = duel(), duel()
    gather(club, match, club.bob)
    club.go_away()
    phone = Phone(club, club.bob)
    club.say(club.ann, f"/play R5 {other}")
    assert (phone.sounds, phone.on_show) == (1, match.pk)
    club.say(club.ann, f"/play R5 {match}")
    assert (phone.sounds, phone.on_show) == (2, match.pk)


def test_being_here_lapses_ten_minutes_after_the_last_act(club, either, hand):
    gather(club, either[0], club.bob)
    club.wait(6 * MINUTE)
    club.say(club.ann, "/hand")
    phone = Phone(club, club.ann)
    club.wait(6 * MINUTE)
    assert hand(club.ann).text.endswith("🟢 Here: You")
    club.wait(6 * MINUTE)
    assert "Here" not in hand(club.ann).text
    assert phone.posts == []


def test_a_time_is_shown_in_each_zone_and_rings_those_who_said_yes(club, trio, hand):
    trio()
    club.say(club.ann, "/settings zone Europe/Paris")
    club.say(club.bob, "/settings zone Europe/London")
    assert "Wed 24 Mar, 20:30" in club.say(club.ann, "/now 8.30pm")
    assert "Wed 24 Mar, 19:30" in club.last(club.bob).text
    club.tap(club.bob, "I'll be there")
    club.tap(club.cat, "I can't")
    assert "🕗 Wed 20:30 · ✓ You, Bob · ✗ Cat" in hand(club.ann).text

    club.go_away()
    phones = [Phone(club, user) for user in (club.ann, club.bob, club.cat)]
    club.wait(timedelta(hours=7, minutes=24))
    assert [phone.sounds for phone in phones] == [0, 0, 0]
    club.wait(6 * MINUTE)
    club.wait(30 * MINUTE)
    assert [phone.sounds for phone in phones] == [1, 1, 0]
    assert "Also coming: Ann." in club.last(club.bob).text
    assert "🕗" not in hand(club.cat).text


def test_a_ready_time_can_be_answered_with_another(club, either, hand):
    club.tap(club.ann, "💬 Table")
    assert club.tap(club.ann, "In 15 min").text == "I have asked Bob."
    message, yes = club.find("I'll be there", club.bob.chat)
    club.tap(club.bob, "💬 Table")
    club.tap(club.bob, "In 1 hour")
    assert "no longer proposed" in club.press(club.bob, message, yes.data).text
    club.tap(club.ann, "💬 Table")
    (yes,) = (each for each in hand(club.ann).buttons if each.text == "I'll be there")
    club.press(club.ann, hand(club.ann), yes.data)
    assert "13:00 UTC · ✓ Ann, You" in hand(club.bob).text


def test_a_call_is_limited_like_a_nudge_and_silent_in_quiet_hours(club, duel):
    duel()
    club.say(club.bob, "/settings quiet 11-19")
    club.go_away()
    phone = Phone(club, club.bob)
    club.say(club.ann, "/now")
    assert (len(phone.posts), phone.sounds) == (1, 0)
    club.wait(timedelta(hours=11))
    assert "can call again in 1\xa0hour." in club.say(club.ann, "/now")
    assert "can call again in 1\xa0hour." in club.say(club.ann, "/now in 10 min")
    club.wait(timedelta(hours=1))
    assert "I have called Bob" in club.say(club.ann, "/now")
    assert (len(phone.posts), phone.sounds) == (2, 1)


def test_a_call_that_cannot_be_made_says_why_and_leaves_nothing(club, duel):
    assert "no running match" in club.say(club.ann, "/now")
    club.say(club.ann, "/practice")
    assert "Nobody else" in club.say(club.ann, "/now")
    match = duel()
    assert "/settings zone" in club.say(club.ann, "/now 20:30")
    club.say(club.ann, "/settings zone Europe/Paris")
    assert "has passed. Name a later one" in club.say(club.ann, "/now 12:30")
    assert "too far off" in club.say(club.ann, "/now in 8 days")
    assert "as a time. Try /now" in club.say(club.ann, "/now teatime")
    club.say(club.bob, "/vacation 2")
    assert "on vacation" in club.say(club.ann, "/now")
    for user in (club.ann, club.bob):
        club.say(user, f"/pause {match}")
    assert "paused. /resume" in club.say(club.ann, "/now")
    for user in (club.ann, club.bob):
        club.say(user, f"/cancel {match}")
    assert "is over" in club.say(club.ann, f"/now {match}")
    assert not match.seats.exclude(called_at=None, here_until=None).exists()


def test_with_several_matches_the_caller_is_asked_which(club, duel):
    _first, second = duel(), duel()
    assert "Which match?" in club.say(club.ann, "/now in 20 minutes")
    club.tap(club.ann, f"{second} Ann")
    assert f"Ann proposes to play {second}" in club.last(club.bob).text


def test_nobody_is_rung_for_a_match_that_has_ended(club, duel):
    duel()
    club.say(club.ann, "/now in 20 min")
    club.say(club.bob, "/resign")
    club.tap(club.bob, "Yes, resign")
    phone = Phone(club, club.ann)
    club.wait(21 * MINUTE)
    assert phone.calls == []
    assert "is over" in club.tap(club.bob, "I'll be there").text


def test_the_service_refuses_a_banned_caller(club, duel):
    match = duel()
    Player.objects.filter(name="Ann").update(banned=True)
    with pytest.raises(Refusal, match="banned"):
        atomic(gathering.call_now)(match, Player.objects.get(name="Ann"))
