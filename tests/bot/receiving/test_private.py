"""A private bot, whose operator is Eve. She has added it to the four friends' group."""

import time
from datetime import timedelta

import httpx
import pytest
from django.apps import apps

from bot.delivery.pacing import Pacer
from bot.receiving import callers, strangers
from bot.ui.buttons import links
from games.accounts.models import ClubChat
from games.leagues.models import Member
from games.players.models import Group, GroupMember, Player
from tests.bot.receiving.test_webhook import HOOK

SORRY = "this bot is private"


@pytest.fixture
def world(world, settings, monkeypatch):
    telegram, _ = world
    *_, eve = map(telegram.add_user, ("Ann", "Bob", "Cat", "Dan", "Eve"))
    settings.PRIVATE, settings.OPERATORS = True, {eve.id}
    monkeypatch.setattr(strangers, "GAP", 0)
    return world


@pytest.fixture
def club(club):
    """Settling also waits for the replies to strangers, which are in no table."""
    idle = club._idle
    club._idle = lambda: idle() and not club.service.apologiser.queue
    return club


@pytest.fixture
def zed(club):
    return club.telegram.add_user("Zed", username="zed_plays")


def everything():
    return str([list(model.objects.values()) for model in apps.get_models()])


def is_stored(who):
    return str(who.id) in everything()


def test_a_stranger_gets_one_reply_and_stores_nothing(club, zed, caplog):
    table = club.lobby(club.ann)
    for text in "/start", "hello", "/start join-abc123", f"/start join-{table.invitation}":
        club.say(zed, text)
    tap = club.press(zed, club.table(), club.find("Join", club.group)[1].data)
    club.telegram.block(zed)
    club.settle()
    (reply,) = club.heard(zed, "")
    assert SORRY in reply.text
    assert str(zed.id) in reply.text
    assert SORRY in tap.text
    assert not is_stored(zed)
    assert "zed" not in (everything() + caplog.text).lower()
    asked = [call for call in club.telegram.calls if call.method == "getChatMember"]
    assert len(asked) < 4  # one about Ann, and not one for each of his


def test_the_webhook_has_the_same_door(club, zed):
    club.stop()
    club.start(webhook=HOOK)
    club.until(lambda: club.telegram.webhook)
    for user in zed, club.ann:
        club.telegram.say(user, user.chat, "/games")
        (update,) = club.telegram.pending
        headers = {"X-Telegram-Bot-Api-Secret-Token": HOOK.secret}
        url = f"{club.address}/telegram/webhook"
        assert httpx.post(url, headers=headers, json=update, trust_env=False).status_code == 200
        assert is_stored(user) == (user is club.ann)
        club.telegram.confirm(update)
    club.settle()
    assert club.heard(zed, SORRY)
    assert club.heard(club.ann, "no match")


@pytest.mark.parametrize("seen_in_the_group", [True, False])
def test_a_guest_is_heard_from_their_link_on_but_lets_nobody_in(club, zed, seen_in_the_group):
    if seen_in_the_group:
        club.post(club.ann, "/help@red7bot")
    club.say(club.ann, "/new")
    link = links.invitation(club.match)
    club.stop()
    club.telegram.open_link(zed, link)
    club.telegram.say(zed, zed.chat, "/leave")
    club.start()
    club.settle()
    assert not club.heard(zed, SORRY)
    assert [seat.player.name for seat in club.match.seating] == ["Ann"]
    club.say(zed, "/new")
    assert club.match.opener.telegram_id == zed.id
    yan = club.telegram.add_user("Yan")
    assert SORRY in club.open(yan, links.invitation(club.match))
    club.say(club.ann, "/cancel")
    club.open(yan, link)
    assert not is_stored(yan)


def test_a_challenge_lets_in_only_the_one_it_names(club, zed):
    club.say(club.ann, "/new @zed_plays")
    link, yan = links.invitation(club.match), club.telegram.add_user("Yan")
    assert SORRY in club.open(yan, link)
    club.open(zed, link)
    assert club.match.begun_at


def test_a_league_lets_in_by_its_link_and_its_roster(club, zed):
    league = club.league([])
    invited = {"league": league, "status": Member.Status.INVITED}
    Member.objects.create(**invited, username="Zed_Plays")
    key = Member.objects.create(**invited, name="Yan").key
    yan, xia, wim = map(club.telegram.add_user, ("Yan", "Xia", "Wim"))
    assert "no match" in club.say(zed, "/games")
    assert "You are in" in club.say(yan, f"/start invite-{key}")
    assert "You are in" in club.say(xia, f"/start league-{league.key}")
    assert SORRY in club.say(wim, f"/start invite-{key}")


def test_another_group_is_told_once_and_an_operator_can_open_it(club, zed):
    group = club.telegram.add_group("Elsewhere", [club.admin, club.ann], [zed])
    club.telegram.add_bot(group, zed)
    club.say(zed, "/new@red7bot", group)
    club.say(club.ann, "/start@red7bot", group)
    club.say(club.admin, "/start@red7bot", group, sender_chat="admin")
    club.say(club.admin, "/start@otherbot", group)
    (reply,) = club.heard(group, "")
    assert "/start@red7bot" in reply.text
    assert not is_stored(group)
    assert not is_stored(zed)
    club.say(club.admin, "/start@red7bot", group)
    assert "no match" in club.say(zed, "/games")


@pytest.mark.parametrize("signals", [("to", "from"), ("from",)])
def test_a_group_stays_the_clubs_as_a_supergroup(club, signals):
    group = club.telegram.upgrade(club.group, signals)
    assert "Red7 #" in club.say(club.ann, "/new@red7bot", group)
    assert "no match" in club.say(club.bob, "/games")
    assert not club.heard(group, SORRY)


def test_only_an_operators_removing_the_bot_closes_a_group(club):
    for remover, is_open in (club.ann, True), (club.admin, False):
        club.telegram.remove_bot(club.group, remover)
        club.settle()
        before = len(club.heard(club.group, "I deal Red7"))
        club.telegram.add_bot(club.group, club.ann)
        club.post(club.ann, "/help@red7bot")
        assert bool(club.heard(club.group, SORRY)) != is_open
        assert (len(club.heard(club.group, "I deal Red7")) > before) == is_open
    assert SORRY in club.say(club.bob, "/start")
    assert "Red7 #" in club.say(club.admin, "/new@red7bot", club.group)


@pytest.mark.parametrize("command", ["/new@red7bot", "/league@red7bot new Cup"])
def test_a_group_is_kept_by_the_operators_table_or_league_until_they_close_it(club, command):
    def restart():
        club.stop()
        ClubChat.objects.all().delete()
        GroupMember.objects.all().delete()
        club.start()

    club.say(club.admin, command, club.group)
    restart()
    assert SORRY not in club.say(club.ann, "/help@red7bot", club.group)
    club.telegram.remove_bot(club.group, club.admin)
    club.settle()
    club.telegram.add_bot(club.group, club.ann)
    club.settle()
    restart()
    assert SORRY in club.say(club.bob, "/new@red7bot", club.group)


def test_a_bot_that_was_public_keeps_its_players_and_its_operators_groups(club, zed, settings):
    settings.PRIVATE = False
    used, other = club.add_group("Used"), club.add_group("Other")
    club.say(club.admin, "/help@red7bot", used)
    club.say(zed, "/start")
    club.stop()
    settings.PRIVATE = True
    club.start()
    assert "no match" in club.say(zed, "/games")
    assert "Red7 #" in club.say(club.ann, "/new@red7bot", used)
    assert SORRY in club.say(club.ann, "/new@red7bot", other)
    club.telegram.remove_bot(other, club.ann)
    club.settle()
    assert not Group.objects.get(title="Other").reachable


def test_a_banned_guest_who_is_forgotten_cannot_come_back_by_a_link(club, zed):
    link = links.start(f"league-{club.league([]).key}")
    club.open(zed, link)
    Player.objects.filter(telegram_id=zed.id).update(banned=True)
    club.say(zed, "/forgetme")
    club.tap(zed, "Yes")
    assert SORRY in club.open(zed, link)
    assert not Player.objects.filter(telegram_id=zed.id).exists()


def test_an_update_of_any_shape_holds_up_nobody(club):
    body = {"chat": {"id": 7}, "from": {"id": 7, "username": "\0", "language_code": 1}}
    for odd in [], {"chat": 1}, body | {"text": "/start join-\ud800"}, body | {"text": 1}:
        club.telegram.push({"message": odd})
    assert "no match" in club.say(club.ann, "/games")


def test_a_crowd_of_strangers_waits_behind_the_members_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    monkeypatch.setattr(strangers, "MOST_REMEMBERED", 2)
    pacer = Pacer(enabled=True)
    for chat in range(15):
        pacer.note(chat, 99.5)
    apologiser = strangers.Apologiser(None, pacer)
    for number in range(100, 200):
        apologiser.turn_away(callers.read({"message": {"chat": {"id": number}}}))
    assert len(apologiser.queue) == strangers.MOST_QUEUED
    with pytest.raises(StopIteration) as rest:
        apologiser.round().send(None)
    assert rest.value.value == 0.5
    recent = strangers.Recent(timedelta(days=1))
    for key in "abc":
        recent.add(key)
    assert [key in recent for key in "abc"] == [False, True, True]
