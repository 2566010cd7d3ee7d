"""A group's settings and Telegram's refusals say only so much about place, time and person."""

from datetime import timedelta
from itertools import permutations

import pytest

from bot.playground import Fault
from bot.ui.buttons import links
from games.players.models import Group

CANNOT_POST = "I can't post"
GREETING = "I keep the table here"


def closed_forum(club):
    forum = club.telegram.add_group("Forum", club.friends, [club.admin], forum=True)
    forum.general_closed = True
    club.telegram.add_bot(forum, club.admin)
    club.settle()
    return forum, club.telegram.open_topic(forum)


def reopen(club, forum, topic):
    forum.topics[topic] = True
    club.telegram._announce(forum, None, "Topic reopened", topic, forum_topic_reopened={})
    club.settle()


def end_round(club):
    club.wait(timedelta(minutes=2))
    club.say(club.mover, "/pass")


def tables(chat):
    return [each for each in chat.messages if each.from_bot and "Red7 #" in each.text]


def test_a_closed_general_topic_does_not_disturb_play_in_another(club, duel):
    forum, topic = closed_forum(club)
    duel(chat=forum, topic=topic)
    table = club.table(forum)
    club.say(club.admin, "/help@red7bot", forum)
    club.say(club.ann, "/play R5")
    assert tables(forum) == [table]
    assert "Bob to play" in table.text
    club.say(club.bob, "/pass")
    assert club.heard(forum, "wins round 1")[0].topic == topic
    assert not club.heard(club.ann, CANNOT_POST)


def test_a_table_with_no_open_topic_is_missed_once_and_returns_to_its_own(club, duel):
    forum, topic = closed_forum(club)
    duel(chat=forum, topic=topic)
    club.telegram.close_topic(forum, topic)
    for _ in range(2):
        end_round(club)
    assert len(club.heard(club.ann, CANNOT_POST)) == 1
    reopen(club, forum, topic)
    assert [each.topic for each in club.heard(forum, "wins round")] == [topic, topic]
    assert "round 3" in club.table(forum).text


def test_a_table_goes_back_to_a_topic_that_is_reopened(club, duel):
    forum = club.add_group("Forum", forum=True)
    topic = club.telegram.open_topic(forum)
    duel(chat=forum, topic=topic)
    club.telegram.close_topic(forum, topic)
    club.say(club.ann, "/pass")
    assert [each.topic for each in tables(forum)] == [None]
    reopen(club, forum, topic)
    end_round(club)
    assert [each.topic for each in tables(forum)] == [topic]


def test_where_members_are_hidden_a_link_seats_those_seen_in_the_group(club):
    club.group.members_hidden = True
    club.lobby(club.ann)
    club.post(club.bob, "/join@red7bot")
    link = club.find("Open the chat", club.group)[1].url
    club.post(club.cat, "/join@red7bot")
    club.telegram.leave(club.cat, club.group)
    for refused in (club.telegram.add_user("Stranger"), club.cat):
        assert "If you are one, tap Join" in club.open(refused, link)
    for seated in (club.bob, club.admin):
        club.open(seated, link)
    assert [seat.player.name for seat in club.match.seating] == ["Ann", "Bob", "Eve"]


def test_where_members_are_hidden_only_admins_are_obeyed(club):
    club.group.members_hidden = True
    assert "Only a group admin" in club.post(club.ann, "/settings@red7bot pace live")
    club.post(club.admin, "/settings@red7bot pace open")
    assert Group.objects.get().pace == "open"


def refuse_in_group(club, code, methods=("send", "edit"), status=400):
    club.telegram.fault = lambda method, params: (
        Fault(status, code)
        if params.get("chat_id") == club.group.id and method.startswith(methods)
        else None
    )


@pytest.mark.parametrize(
    "code",
    [
        "CHAT_RESTRICTED",
        "CHAT_WRITE_FORBIDDEN",
        "CHAT_SEND_PLAIN_FORBIDDEN",
        "CHANNEL_PRIVATE",
        "need administrator rights in the channel chat",
    ],
)
def test_every_way_of_being_shut_out_is_told_once_and_made_up_for(club, duel, code):
    duel()
    refuse_in_group(club, code)
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/pass")
    assert len(club.heard(club.ann, CANNOT_POST)) == 1
    club.telegram.fault = None
    end_round(club)
    assert len(club.heard(club.group, "wins round")) == 2


def test_a_group_that_takes_only_pictures_is_not_reported_again_and_again(club, duel):
    duel()
    refuse_in_group(club, "CHAT_SEND_PLAIN_FORBIDDEN", "sendMessage")
    club.post(club.cat, "/help@red7bot")
    for _ in range(2):
        end_round(club)
    assert len(club.heard(club.ann, CANNOT_POST)) == 1
    assert len(club.heard(club.group, "wins round")) == 2


@pytest.mark.parametrize(
    ("status", "code"),
    [(400, "not enough rights to send photos to the chat"), (403, "CHAT_SEND_PHOTOS_FORBIDDEN")],
)
def test_pictures_return_when_a_group_allows_them_again(club, duel, status, code):
    duel()
    refuse_in_group(club, code, ("sendPhoto", "editMessageMedia"), status)
    club.say(club.ann, "/play R5")
    assert [bool(each.photo) for each in tables(club.group)] == [False]
    club.telegram.fault = None
    club.say(club.bob, "/play R6")
    assert [bool(each.photo) for each in tables(club.group)] == [True]
    assert not club.heard(club.ann, CANNOT_POST)


@pytest.mark.parametrize("signals", [*permutations(["joined", "to", "from"])], ids="-".join)
def test_an_upgrade_brings_the_table_and_no_greeting(club, duel, signals):
    duel()
    telegram = club.telegram
    new = telegram.upgrade(club.group, signals=())
    for signal in signals:
        if signal == "joined":
            del new.statuses[telegram.bot.id]
            telegram._set_status(new, telegram.bot, "member", club.admin)
        else:
            telegram.announce_upgrade(club.group, new, signal)
        club.settle()
    assert [each for each in new.messages if each.from_bot] == [club.table(new)]


@pytest.mark.parametrize("title", ["Friday club", "Another club"])
def test_a_supergroup_that_adds_the_bot_is_greeted_once(club, title):
    group = club.add_group(title, supergroup=True)
    club.wait(timedelta(minutes=1))
    assert len(club.heard(group, GREETING)) == 1


@pytest.mark.parametrize("news", ["message", "chat_member", "answer", "left of her own will"])
def test_someone_put_out_of_the_group_is_left_out_of_its_league(club, news):
    league = club.league([club.ann, club.bob, club.cat])
    telegram, group = club.telegram, club.group
    if news == "chat_member":
        group.admins.add(telegram.bot.id)
        telegram._set_status(group, club.cat, "kicked", club.admin)
    elif news == "answer":
        group.statuses[club.cat.id] = "kicked"
        club.open(club.cat, links.invitation(club.lobby(club.dan)))
    else:
        telegram.leave(club.cat, group, banned=news == "message")
    club.post(club.admin, "/league@red7bot start days=60")
    entered = league.season.entries.filter(player__name="Cat").exists()
    assert league.season.status == "playing"
    assert entered == (news == "left of her own will")
