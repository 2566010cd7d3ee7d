"""Repeated taps have the effect of one, and one person's traffic delays nobody else."""

from datetime import timedelta

import pytest
from django.db.models import Q

from bot import inbox, repeats
from bot.models import Update
from games.matches.models import Match
from games.players.models import Player


def hammer(club, users, label, chat, times=8):
    """Gives the bot's calls to that chat."""
    message, button = club.find(label, chat)
    since = len(club.telegram.calls)
    for user in (users * times)[:times]:
        club.press(user, message, button.data)
    return [call for call in club.sends(since) if call.chat_id == chat.id]


def test_the_rules_are_posted_once_for_any_number_of_taps(club):
    assert len(hammer(club, [club.ann, club.bob], "Rules", club.group)) == 1
    club.wait(repeats.WINDOW + timedelta(seconds=1))
    assert len(hammer(club, [club.cat], "Rules", club.group, 2)) == 1


@pytest.mark.parametrize("label", ["Standings", "Fixtures"])
def test_so_are_a_leagues_tables(club, label):
    club.league([club.ann, club.bob], "format=round-robin")
    club.post(club.cat, "/league")
    assert len(hammer(club, [club.cat], label, club.group, 4)) == 1


def test_a_table_is_posted_afresh_once(club, duel):
    first, _second = duel(), duel()
    club.post(club.admin, "/table")
    calls = hammer(club, [club.cat, club.dan], f"{first} Ann", club.group, 4)
    assert sum(call.method.startswith("send") for call in calls) == 1


def test_new_table_opens_one_lobby_in_a_group_whoever_taps(club):
    for user in (club.ann, club.bob):
        club.say(user, "/start")
    calls = hammer(club, [club.ann, club.bob], "New table", club.group)
    assert Match.objects.count() == 1
    assert sum(call.method.startswith("send") for call in calls) == 1
    assert "already open" in club.tap(club.bob, "New table", club.group).text
    club.post(club.bob, "/new")
    assert Match.objects.count() == 2


def test_a_newcomers_second_tap_leads_to_the_same_table(club):
    first, second = (club.tap(club.ann, "New table", club.group).url for _ in range(2))
    assert first
    assert first == second


@pytest.mark.parametrize("label", ["New table", "Play the computer"])
def test_a_private_button_starts_one_match(club, label):
    club.say(club.ann, "/start")
    hammer(club, [club.ann], label, club.ann.chat, 3)
    assert Match.objects.count() == 1


def test_a_practice_rematch_starts_once(club):
    club.say(club.ann, "/practice")
    club.say(club.ann, "/resign")
    club.tap(club.ann, "Yes, resign")
    hammer(club, [club.ann], "Rematch", club.ann.chat, 3)
    assert Match.objects.count() == 2


def test_a_double_tap_seats_one_computer_and_the_new_button_another(club):
    club.lobby(club.ann)
    hammer(club, [club.ann], "Easy", club.group, 2)
    assert len(club.match.seating) == 2
    club.tap(club.ann, "Easy", club.group)
    assert len(club.match.seating) == 3


def test_in_private_a_button_works_again_after_something_else(club):
    club.say(club.ann, "/start")
    assert len(hammer(club, [club.ann], "Rules", club.ann.chat, 3)) == 1
    club.say(club.ann, "/start")
    assert len(hammer(club, [club.ann], "Rules", club.ann.chat, 1)) == 1


def said(number, sender, chat=-5):
    body = {"message_id": number, "chat": {"id": chat}, "from": {"id": sender}, "text": "/help"}
    return {"update_id": number, "message": body}


def senders_up_next():
    return [row.sender for row in inbox.ready()]


def test_a_group_is_heard_in_order(db):
    inbox.store([said(1, 7), said(2, 7), said(3, 8)])
    assert senders_up_next() == [7]


def test_a_group_does_not_wait_behind_one_persons_flood(db):
    inbox.store([*(said(number, 7) for number in range(50)), said(50, 8), said(51, 9)])
    assert sorted(senders_up_next()) == [7, 8]


def test_a_forgotten_person_is_not_stored_again_by_a_second_tap_or_by_blocking(club):
    club.say(club.ann, "/forgetme")
    message, yes = club.find("Yes, forget me", club.ann.chat)
    club.press(club.ann, message, yes.data)
    first = Update.objects.latest("pk")
    assert "Done" in club.press(club.ann, message, yes.data).text
    club.telegram.block(club.ann)
    club.settle()
    assert not Player.objects.filter(Q(telegram_id=club.ann.id) | Q(name="Ann")).exists()
    later = list(Update.objects.filter(pk__gt=first.pk).values())
    assert len(later) == 2
    assert str(club.ann.id) not in str(later)
