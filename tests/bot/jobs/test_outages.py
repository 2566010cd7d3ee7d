"""Time that the bot, its queues or Telegram took is not a player's."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot import inbox
from bot.delivery import outbox
from bot.models import Update
from bot.playground import Fault
from bot.receiving import decider
from games.leagues.models import Participant, Round
from games.leagues.services import rounds, runner, seasons
from games.matches import alarms, timekeeping
from games.matches.models import Heartbeat, Seat
from games.notices.models import Notice
from games.notices.services import waiting
from tests.bot.miniapp.client import Client
from tests.games.leagues.office import BY, Office

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def fixture(club, stack):
    """A league's only match, with Ann to move."""

    def begin(options=""):
        stack("R5 O6 R7 G1 V3 / V2", "O5 R6 G4 B2 I7 / Y3")
        club.league([club.ann, club.bob])
        club.post(club.admin, f"/league set days=2 rollover=off {options}")
        club.post(club.admin, "/league start")
        club.tap(club.admin, "Start the season", club.group)
        return club.mover, club.bob if club.mover == club.ann else club.ann

    return begin


def most_time_used():
    return max(seat.time_used for seat in Seat.objects.all())


def left(club):
    return pytest.approx(club.match.clock.left(timezone.now()), abs=timedelta(seconds=30))


def fail_sends(club):
    failed = []

    def fault(method, params):
        if method.startswith(("send", "edit")):
            failed.append(method)
            return Fault(status=502)
        return None

    club.telegram.fault = fault
    return failed


def end_season(club):
    club.post(club.admin, "/league end")
    club.tap(club.admin, "Yes, end it", club.group)


def test_a_move_in_the_app_before_the_first_contact_costs_nobody_the_restart(club, duel):
    duel()
    club.stop()
    began, down = club.match.timed_from, timedelta(seconds=8)
    Heartbeat.objects.update(at=timezone.now())
    club.traveller.shift(down)
    club.telegram.fault = lambda method, _: Fault() if method == "deleteWebhook" else None
    club.start()
    move = {"match": club.match.pk, "stepCount": 0, "steps": ["play R5", "end"]}
    assert Client(club, club.ann).post("move", **move).status_code == 200
    assert most_time_used() <= timezone.now() - began - down


def test_a_move_that_was_stored_before_a_kill_costs_nobody_the_downtime(club, fixture):
    mover, _other = fixture()
    club.stop()
    club.telegram.say(mover, mover.chat, "/play R5")
    inbox.store(club.telegram.updates[-1:])
    club.traveller.shift(30 * HOUR)
    club.start()
    club.until(lambda: timekeeping.downtime() > 30 * HOUR)
    club.settle()
    end_season(club)
    assert club.steps() == ["play R5", "end"]
    assert most_time_used() < MINUTE
    assert [place.place for place in Participant.objects.all()] == [1, 1]


def test_sends_that_fail_across_a_deadline_move_it_and_cost_nobody(club, fixture):
    mover, other = fixture()
    deadline = timezone.now() + HOUR
    Round.objects.update(deadline=deadline)
    failed = fail_sends(club)
    club.telegram.say(mover, mover.chat, "/play R5")
    club.until(lambda: len(failed) > 2)
    club.shift(3 * HOUR)
    runner.wake_for(club.match)
    club.until(lambda: not runner.due())
    assert club.match.status == "running"
    club.telegram.fault = None
    club.until(lambda: Round.objects.get().deadline > deadline + 3 * HOUR)
    club.settle()
    assert club.mover == other
    assert club.match.time_running < MINUTE


def test_a_prompt_that_waits_out_an_outage_is_made_up_for_once(club, duel):
    duel("pace=live")
    failed = fail_sends(club)
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    club.until(lambda: failed)
    club.stop()
    club.traveller.shift(30 * HOUR)
    club.telegram.fault = None
    club.start()
    club.until(lambda: timekeeping.downtime() > 30 * HOUR)
    club.settle()
    assert left(club) == 5 * MINUTE


def test_downtime_in_a_vacation_is_not_time_used(club, fixture):
    mover, _other = fixture()
    club.say(mover, "/vacation 5")
    club.stop()
    club.traveller.shift(DAY)
    club.start()
    club.until(lambda: timekeeping.downtime() > DAY)
    end_season(club)
    assert most_time_used() < MINUTE


def test_the_fixtures_show_the_deadline_as_downtime_has_moved_it(club, fixture):
    mover, _other = fixture()
    club.say(mover, "/settings zone UTC")
    assert "Deadline: Fri 26 Mar, 12:0" in club.say(mover, "/fixtures")
    club.stop()
    club.traveller.shift(5 * HOUR)
    club.start()
    assert "Deadline: Fri 26 Mar, 17:0" in club.say(mover, "/fixtures")
    club.until(lambda: Round.objects.get().deadline.hour == 17)


def test_the_clock_of_someone_who_has_blocked_the_bot_runs_and_unblocking_wins_nothing(club, duel):
    duel()
    club.telegram.block(club.bob)
    club.say(club.ann, "/play R5")
    club.wait(DAY)
    club.telegram.block(club.bob, False)
    club.settle()
    assert left(club) == 2 * DAY


@pytest.mark.sets_aside
def test_a_prompt_that_was_set_aside_stops_the_clock_and_is_tried_again(club, duel):
    duel("timeouts=auto")
    club.telegram.fault = lambda method, params: (
        Fault(400, "Bad Request: novel") if params.get("chat_id") == club.bob.id else None
    )
    club.say(club.ann, "/play R5")
    club.telegram.fault = None
    assert Notice.objects.filter(state="failed").exists()
    club.wait(4 * DAY)
    assert "Your turn" in club.last(club.bob).text
    assert left(club) == 3 * DAY


def hold_an_update(user):
    stuck = {"sender": user.id, "chat": user.id, "due_at": timezone.now() + 9 * DAY}
    Update.objects.create(key="held", kind="message", **stuck)


def test_a_waiting_update_holds_up_only_its_senders_matches(club, duel):
    held = duel("pace=live timeouts=auto")
    free = club.begin(club.cat, club.dan, options="pace=live timeouts=auto")
    hold_an_update(club.ann)
    club.shift(6 * MINUTE)
    club.until(lambda: club.steps(free))
    assert alarms.due() == [held.pk]
    assert club.steps(held) == []


def test_a_time_out_cannot_be_claimed_while_the_movers_turn_waits(club, duel):
    duel("pace=live")
    club.wait(6 * MINUTE)
    hold_an_update(club.ann)
    message, button = club.find("Claim", club.bob.chat)
    tap = club.telegram.tap(club.bob, message, button.data)
    club.until(lambda: tap.answered)
    assert "may be their turn" in tap.text
    assert club.steps() == []


def test_a_deadline_waits_for_a_move_that_came_before_it(office):
    league = office.found("AB", "days=1")
    sent = timezone.now() + DAY - MINUTE
    office.shift(days=1, minutes=1)
    Heartbeat.objects.update(at=timezone.now())
    player, stranger = office.players["A"].telegram_id, 999
    assert runner.due({player: sent}) == []
    assert runner.due({player: timezone.now(), stranger: sent}) == [league.pk]


def test_a_turn_that_waited_in_the_inbox_is_charged_until_it_came(club, duel):
    duel()
    club.stop()
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    inbox.store(club.telegram.updates[-1:])
    club.traveller.shift(3 * HOUR)
    Heartbeat.objects.update(at=timezone.now())
    club.start()
    club.settle()
    assert (len(club.steps()), most_time_used() < MINUTE) == (2, True)


def test_a_large_rounds_messages_give_way_to_a_match_in_play(club, duel):
    duel("pace=live")
    club.stop()
    league = Office(club.traveller).found([f"P{n}" for n in range(40)])
    seasons.start(seasons.change_setup(league, BY, "format=swiss"), BY)
    while rounds.open_fixtures(league, league.season.current_round):
        pass
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    inbox.store(club.telegram.updates[-1:])
    decider.decide_or_defer(inbox.ready())
    assert waiting().count() > 80
    assert {chat for chat, _priority in outbox.chats_waiting()[:2]} == {club.ann.id, club.bob.id}
