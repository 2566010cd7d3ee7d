"""The chat while its player is in the app, and news for the app."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from bot.delivery.sitting import in_app
from bot.miniapp import stamps
from bot.miniapp.stamps import Ticket
from bot.ui.buttons import links
from games.matches.models import Match, Outage, Step
from games.players.models import Player
from tests.bot.delivery.sitting.phone import Phone, move_unseen
from tests.bot.miniapp.client import Client


@pytest.fixture
def table(club, duel):
    """Ann and Bob have both opened the app, some time after the deal."""
    duel()
    club.go_away()
    ann, bob = Client(club, club.ann), Client(club, club.bob)
    for each in (ann, bob):
        each.ask("open", match=club.match.pk)
    return ann, bob


def test_turns_between_two_in_the_app_cost_their_chats_nothing(club, table):
    ann, bob = table
    phones = Phone(club, club.ann), Phone(club, club.bob)
    ann.move("play R5", "end")
    bob.ask("open")
    bob.move("play R6", "end")
    bob.ask("say", match=club.match.pk, phrase="luck")
    assert [phone.calls for phone in phones] == [[], []]
    assert list(Step.objects.values_list("cause", flat=True).distinct()) == ["player"]
    assert club.match.clock is not None
    assert not Outage.objects.filter(match__isnull=False).exists()
    assert "R6" in club.table().text


def test_the_chat_catches_up_once_as_they_leave_and_a_turn_that_they_saw_never_rings(club, table):
    ann, bob = table
    phone = Phone(club, club.ann)
    ann.move("play R5", "end")
    bob.ask("open")
    bob.move("play R6", "end")
    for _twice in range(2):
        ann.ask("leave", match=club.match.pk, idle=0)
    club.wait(timedelta(minutes=5))
    assert [call.method[:4] for call in phone.calls] == ["edit"]
    assert "Your turn" in phone.live.text
    assert "R6" in phone.live.text


@pytest.mark.parametrize("says_so", [True, False])
def test_a_turn_that_came_after_their_last_touch_rings_once(club, table, says_so):
    ann, _bob = table
    phone = Phone(club, club.ann)
    ann.move("play R5", "end")
    club.wait(timedelta(seconds=20))
    club.say(club.bob, "/play R6")
    assert phone.calls == []
    if says_so:
        ann.ask("leave", idle=15)
    for _minute in range(3):
        club.wait(timedelta(minutes=1))
    assert phone.sounds == 1
    assert "Your turn" in phone.live.text


def test_someone_in_the_chat_hears_of_a_move_in_the_app(club, duel):
    duel()
    club.go_away()
    ann, phone = Client(club, club.ann), Phone(club, club.bob)
    ann.ask("open")
    ann.move("play R5", "end")
    assert phone.sounds == 1
    assert "R5" in phone.live.text


def test_a_command_in_the_chat_is_answered_while_the_app_is_open(club, table):
    ann, _bob = table
    phone = Phone(club, club.ann)
    ann.move("play R5", "end")
    club.say(club.ann, "/hand")
    assert "Bob to play" in phone.live.text
    assert not Player.objects.get(name="Ann").in_app


def test_a_match_that_ended_in_the_app_leaves_its_result_in_the_chat(club, duel):
    duel("scoring=basic")
    ann, phone = Client(club, club.ann), Phone(club, club.ann)
    ann.ask("open")
    places = ann.move("pass")["table"]["result"]["places"]
    assert [(each["seat"], each["place"]) for each in places] == [(1, 1), (0, 2)]
    assert phone.calls == []
    ann.ask("leave", idle=0)
    assert club.heard(club.ann, "Bob wins the match")
    assert phone.sounds == 0


def test_a_poll_keeps_its_player_present(club, table):
    ann, _bob = table
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ann.wait, present=True)
        club.until(lambda: club.service.watcher._polls)
        club.shift(in_app.LEASE - timedelta(seconds=15))
        before = Player.objects.get(name="Ann").in_app_until
        club.service.watcher._renewed = 0
        club.until(lambda: Player.objects.get(name="Ann").in_app_until > before)
        ann.post("leave", idle=0)
        assert poll.result().status_code == 204
    assert Player.objects.get(name="Ann").in_app_until is None


@pytest.mark.parametrize("how", ["in the app", "by another process", "talk"])
def test_a_poll_brings_what_happens_at_the_table(club, table, how):
    ann, bob = table
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(bob.wait)
        club.until(lambda: club.service.watcher._polls)
        if how == "in the app":
            ann.move("play R5", "end")
        elif how == "talk":
            ann.ask("say", match=club.match.pk, text="Hello there")
        else:
            move_unseen(club.match)
        seen = poll.result().json()["table"]
    if how == "talk":
        assert [each["words"] for each in seen["talk"]["remarks"]] == ["Hello there"]
    else:
        assert seen["stepCount"] == club.match.step_count > 0


def test_it_opens_on_the_turn_that_waits_and_lists_the_rest(club):
    club.league([club.ann, club.bob, club.cat, club.dan], "days=30")
    mover = max(club.friends, key=lambda each: len(Phone(club, each).waiting))
    app, waiting = Client(club, mover), Phone(club, mover).waiting
    state = app.ask("open")
    assert {state["table"]["match"], *(each["match"] for each in state["waiting"])} == {
        each.pk for each in waiting
    }
    listed = app.ask("list")
    assert len(listed["matches"]) == 3
    assert [row["name"] for row in listed["leagues"][0]["rows"] if row["own"]] == [mover.first_name]


def test_a_hand_and_a_groups_table_lead_to_the_app_only_where_there_is_one(club, duel, monkeypatch):
    duel()
    assert "Open table" not in club.labels(club.ann)
    monkeypatch.setattr(links, "has_app", True)
    club.say(club.ann, "/play R5")
    wanted = {"url": f"{club.address}/app/?match={Match.objects.get().pk}&language=en"}

    def opens(message):
        return [each["web_app"] for row in message.keyboard for each in row if "web_app" in each]

    assert opens(club.last(club.bob)) == [wanted]
    link = club.find("Open table", club.group)[1].url
    club.open(club.ann, link)
    assert opens(club.last(club.ann)) == [wanted]
    assert "not playing" in club.open(club.cat, link)


def test_a_table_that_has_not_changed_is_no_news(club, table):
    ann, bob = table
    ann.move("play R5", "end")
    bob.ask("say", match=club.match.pk, phrase="luck")
    for user, state in ((club.ann, ann.ask("list")), (club.bob, bob.state)):
        ticket = Ticket.read(state["ticket"], user.id)
        assert stamps.of_all([ticket.viewer]) == {ticket.viewer: ticket.stamp}
