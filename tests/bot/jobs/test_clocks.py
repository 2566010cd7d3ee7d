"""Time is moved, never slept through. The tests start on Wednesday 24 March 2027, 12:00 UTC."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from bot.playground import Fault
from games.matches import timekeeping
from games.matches.models import Step
from games.players.models import Player

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def left(club):
    return pytest.approx(club.match.clock.left(timezone.now()), abs=timedelta(seconds=25))


def pass_time(club, length, step=HOUR):
    for _ in range(length // step):
        club.wait(step)


def test_the_turn_shows_the_time_left_in_the_players_own_time(club, duel):
    club.say(club.ann, "/settings zone new york")
    duel()
    assert "⏳ Sat 08:00" in club.last(club.ann).text
    assert "<tg-time" in club.table().html


def test_each_turn_tops_up_the_bank_to_its_cap(club, duel):
    duel()
    club.wait(2 * DAY)
    club.say(club.ann, "/play R5")
    club.wait(HOUR)
    club.say(club.bob, "/play R6")
    assert left(club) == 2 * DAY
    assert club.match.seating[1].bank == 3 * DAY


def test_an_open_match_has_no_clock(club, duel):
    duel("pace=open")
    club.wait(100 * DAY)
    assert "⏳" not in club.say(club.ann, "/hand")
    assert not club.heard(club.bob, "⏰")


def test_a_group_admin_sets_its_pace_and_rights_are_checked_at_the_tap(club):
    club.post(club.admin, "/settings")
    club.tap(club.admin, "live", club.group)
    assert club.lobby(club.ann).pace == "live"
    club.group.admins.clear()
    assert "Only a group admin" in club.tap(club.admin, "open", club.group).text
    assert club.lobby(club.ann).pace == "live"


def test_reminders_come_more_than_once_and_in_one_message_for_all_matches(club, duel):
    duel()
    club.wait(5 * MINUTE)
    duel()
    club.wait(47 * HOUR)
    assert not club.heard(club.ann, "⏰")
    pass_time(club, 24 * HOUR + 30 * MINUTE, 30 * MINUTE)
    assert sum("2 matches are waiting" in call.text for call in club.sends()) == 3


def test_reminders_can_be_turned_off(club, duel):
    duel()
    club.say(club.ann, "/settings")
    club.tap(club.ann, "Turn reminders off")
    club.wait(70 * HOUR)
    assert not club.heard(club.ann, "⏰")


def test_a_nudge_cannot_pester(club, duel):
    duel()
    assert "your own turn" in club.say(club.ann, "/nudge")
    assert "not playing" in club.tap(club.cat, "Nudge", club.group).text
    club.say(club.bob, "/nudge")
    assert "not long ago" in club.post(club.bob, "/nudge")
    club.wait(12 * HOUR)
    club.tap(club.bob, "Nudge", club.group)
    assert len(club.heard(club.ann, "Bob is waiting")) == 2


def test_quiet_hours_stop_a_daily_clock_across_a_change_to_summer_time(club, duel):
    club.say(club.ann, "/settings zone Europe/Paris")
    club.say(club.ann, "/settings quiet 10pm - 7am")
    duel()
    # 9 hours on Wednesday, 15 on each of four days, and 3 on Monday: 10:00 in Paris, now UTC+2.
    deadline = datetime(2027, 3, 29, 8, tzinfo=UTC)
    assert abs(club.match.clock.deadline - deadline) < MINUTE
    club.wait(deadline - timezone.now() - MINUTE)
    assert not club.match.overdue
    club.wait(3 * MINUTE)
    assert club.heard(club.bob, "Ann has run out of time")


def test_messages_in_quiet_hours_are_silent(club, duel):
    club.say(club.bob, "/settings quiet 11-13")
    duel()
    club.say(club.ann, "/play R5")
    assert club.last(club.bob).silent


def test_quiet_hours_cannot_stop_a_clock_for_good(club, duel):
    duel()
    assert "up to 10 hours" in club.say(club.ann, "/settings quiet 8-22")
    deadline = club.match.clock.deadline
    club.say(club.ann, "/settings quiet 12-22")
    assert club.match.clock.deadline == deadline
    assert "don't know the time zone" in club.say(club.ann, "/settings zone ../../etc")


def test_a_vacation_stops_the_clock_and_comes_out_of_an_allowance(club, duel):
    duel()
    club.wait(DAY)
    assert "21 days of vacation left" in club.say(club.ann, "/vacation 22")
    club.say(club.ann, "/vacation 10")
    assert "On vacation" in club.table().text
    assert "on vacation" in club.say(club.bob, "/nudge")
    club.wait(4 * DAY + HOUR)
    assert "16 days left" in club.say(club.ann, "/vacation off")
    assert left(club) == 2 * DAY


def test_a_clock_runs_again_by_itself_after_a_vacation(club, duel):
    club.say(club.ann, "/vacation 2")
    duel("timeouts=auto")
    club.wait(5 * DAY - HOUR)
    assert club.steps() == []
    club.wait(2 * HOUR)
    assert club.steps()[0] == "pass"


def test_a_pause_takes_everyone_and_anyone_ends_it(club, duel):
    duel()
    club.say(club.ann, "/pause")
    club.wait(DAY)
    club.tap(club.bob, "Agree")
    club.wait(30 * DAY)
    assert "Paused" in club.table().text
    club.tap(club.bob, "Resume")
    assert left(club) == 2 * DAY


def test_a_move_during_a_pause_leaves_it_paused(club, duel):
    duel()
    club.say(club.ann, "/pause")
    club.say(club.bob, "/pause")
    club.say(club.ann, "/play R5")
    assert club.match.paused


def test_among_friends_a_time_out_is_claimed_and_can_be_forestalled(club, duel):
    duel("pace=live")
    club.wait(6 * MINUTE)
    assert "Play before someone claims" in club.last(club.ann).text
    club.say(club.ann, "/play R5")
    assert "no time-out to claim" in club.tap(club.bob, "Claim").text
    club.wait(6 * MINUTE)
    assert "your own time" in club.tap(club.bob, "Claim", club.group).text
    club.tap(club.ann, "Claim")
    assert Step.objects.get(text="pass").cause == "clock"
    assert club.heard(club.bob, "Another time-out forfeits the match.")


def test_out_of_time_twice_running_is_out_of_the_match(club, duel, stack):
    duel("timeouts=auto")
    stack("R7 / V1", "O5 / V2")
    club.wait(3 * DAY + MINUTE)
    assert left(club) == DAY
    club.wait(DAY + MINUTE)
    assert club.steps() == ["pass", "resign 0"]
    assert club.heard(club.ann, "twice running")
    assert club.heard(club.group, "Bob wins the match")


def test_out_of_time_after_a_3_has_drawn_ends_the_turn_as_it_stands(club, stack):
    stack("R3 G5 / V1", "O5 / V2", deck="G1")
    club.begin(club.ann, club.bob, options="actions=on timeouts=auto")
    club.say(club.ann, "/play R3")
    club.wait(4 * DAY)
    assert (club.steps(), club.mover) == (["play R3", "end"], club.bob)
    assert club.last(club.ann).text.startswith("✓ Still in")


def test_a_lobby_expires(club):
    club.lobby(club.ann)
    club.wait(3 * DAY + MINUTE)
    assert club.match.status == "expired"
    assert "waited too long" in club.table().text


@pytest.mark.parametrize("pace", ["open", "daily", "live"])
def test_an_abandoned_match_is_ended_by_those_who_remain(club, trio, pace):
    trio(f"pace={pace}")
    club.wait(8 * DAY)
    club.say(club.bob, "/cancel")
    assert club.match.status == "abandoned"
    assert club.heard(club.group, "was abandoned")


def test_whoever_keeps_the_others_waiting_cannot_call_it_abandoned(club, duel):
    duel("pace=open")
    club.wait(8 * DAY)
    assert "1 more player" in club.say(club.ann, "/cancel")


def test_time_during_which_the_bot_was_down_is_given_back(club, duel):
    duel("timeouts=auto")
    club.wait(DAY)
    club.stop()
    club.traveller.shift(5 * DAY)
    club.start()
    club.until(lambda: timekeeping.downtime() > 5 * DAY)
    club.settle()
    assert (club.steps(), left(club)) == ([], 2 * DAY)
    assert not club.heard(club.ann, "⏰")


def test_time_during_which_telegram_was_out_of_reach_is_given_back(club, duel):
    duel("pace=live timeouts=auto")
    failed = []
    club.telegram.fault = lambda method, params: failed.append(method) or Fault(status=502)
    club.telegram.say(club.cat, club.cat.chat, "/start")
    club.until(lambda: failed.count("getUpdates") > 1)
    club.traveller.shift(HOUR)
    club.telegram.fault = None
    club.until(lambda: timekeeping.downtime() > HOUR)
    club.settle()
    assert (club.steps(), left(club)) == ([], 5 * MINUTE)


def test_a_turn_that_could_not_be_announced_costs_no_time(club, duel):
    duel("pace=live timeouts=auto")
    failed = []

    def fault(method, params):
        if params.get("chat_id") == club.bob.id:
            failed.append(method)
            return Fault(status=502)
        return None

    club.telegram.fault = fault
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    club.until(lambda: failed)
    club.shift(10 * MINUTE)
    club.until(lambda: club.match.wake_at > timezone.now())
    club.telegram.fault = None
    club.settle()
    assert (len(club.steps()), left(club)) == (2, 5 * MINUTE)
    assert Player.objects.get(name="Bob").reach == "open"
