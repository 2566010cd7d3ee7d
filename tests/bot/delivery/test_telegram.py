"""Telegram as it really behaves. In each case the match goes on, or ends cleanly."""

import time
from datetime import timedelta
from itertools import permutations

import pytest
from django.db import OperationalError

from bot.handlers import commands, router
from bot.jobs import timekeeper
from bot.models import Update
from bot.playground import Fault
from games.notices.models import Notice
from games.players.models import Group

SIGNALS = [*permutations(["to", "from", "error"]), ("to",), ("from",), ("error",), ("hello", "to")]


@pytest.mark.parametrize("signals", SIGNALS, ids="-".join)
def test_matches_and_settings_follow_a_group_that_becomes_a_supergroup(club, duel, signals):
    club.post(club.admin, "/settings pace open")
    duel()
    new, pk = club.telegram.upgrade(club.group, signals=()), Group.objects.get().pk
    for signal in signals:
        if signal == "error":
            club.say(club.ann, "/play R5")
        elif signal == "hello":
            club.say(club.cat, "/help@red7bot", new)
        else:
            club.telegram.announce_upgrade(club.group, new, signal)
            club.settle()
    assert list(Group.objects.values_list("pk", "telegram_id", "pace")) == [(pk, new.id, "open")]
    assert (
        len(
            [
                call
                for call in club.sends()
                if call.chat_id == new.id
                and call.method.startswith("send")
                and "Red7 #" in str(call.params)
            ]
        )
        == 1
    )
    club.say(club.mover, "/pass")
    assert club.heard(new, "wins round 1")


@pytest.mark.parametrize("mishap", ["close_topic", "delete_topic"])
def test_updates_stay_in_a_topic_and_then_fall_back(club, duel, mishap):
    forum = club.add_group("Forum", forum=True)
    topic = club.telegram.open_topic(forum)
    duel(chat=forum, topic=topic)
    club.say(club.ann, "/pass")
    assert {club.heard(forum, "round 1")[0].topic, club.table(forum).topic} == {topic}
    getattr(club.telegram, mishap)(forum, topic)
    club.wait(timedelta(minutes=2))
    club.say(club.mover, "/pass")
    assert {club.heard(forum, "wins round 2")[0].topic, club.table(forum).topic} == {None}


def test_an_ordinary_reply_is_not_taken_for_a_topic(club):
    group = club.add_group("Large", supergroup=True)
    club.settle()
    club.say(club.ann, "/new", group, reply_to=club.last(group))
    assert club.match.topic is None


@pytest.mark.parametrize("announced", [True, False])
def test_a_block_is_told_to_the_group_once_and_the_hand_follows_the_unblock(club, duel, announced):
    matches = duel(), duel()
    if announced:
        club.telegram.block(club.bob)
    else:
        club.bob.chat.statuses[club.telegram.bot.id] = "kicked"
    for match in matches:
        club.say(club.ann, f"/play R5 {match}")
    assert len(club.heard(club.group, "I can't message Bob")) == 1
    club.telegram.block(club.bob, blocked=False)
    club.settle()
    (hand,) = club.heard(club.bob, "Your turn")
    assert hand.buttons[-1].text == "Skip · 1 more ›"


@pytest.mark.parametrize("banned", [False, True])
def test_someone_who_leaves_the_group_finishes_in_private_but_cannot_join(club, duel, banned):
    match = duel()
    club.lobby(club.cat, club.bob)
    link = club.tap(club.dan, "Join", club.group).url
    club.telegram.leave(club.bob, club.group, banned=banned)
    club.settle()
    assert "finish your matches here" in club.last(club.bob).text
    assert "If you are one, tap Join" in club.open(club.bob, link)
    assert len(club.match.seating) == 1
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/play R6")
    assert len(club.steps(match)) == 4


def test_a_deleted_account_leaves_the_match_and_the_rest_play_on(club, trio):
    trio()
    club.telegram.delete_account(club.bob)
    club.say(club.ann, "/play R5")
    assert club.heard(club.group, "Bob has deleted their account")
    assert (club.steps()[-1], club.mover) == ("resign 1", club.cat)


@pytest.mark.parametrize("how", ["muted", "removed"])
def test_play_goes_on_in_private_while_the_bot_is_shut_out_and_the_table_returns(club, duel, how):
    duel()
    telegram = club.telegram
    (telegram.mute_bot if how == "muted" else telegram.remove_bot)(club.group, club.admin)
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/pass")
    assert len(club.heard(club.ann, "I can't post in Friday club")) == 1
    assert club.heard(club.bob, "won round 1")
    if how == "muted":
        telegram.mute_bot(club.group, club.admin, muted=False)
    else:
        telegram.add_bot(club.group, club.admin)
    club.settle()
    assert club.heard(club.group, "Ann wins round 1")
    assert "round 2" in club.table().text


def test_a_deleted_table_or_hand_is_posted_again(club, duel):
    duel()
    club.telegram.delete_message(club.table())
    club.telegram.delete_message(club.last(club.ann))
    assert "Still in" in club.say(club.ann, "/play R5")
    assert "Bob to play" in club.table().text


@pytest.mark.parametrize("sender", ["admin", "channel"])
def test_an_anonymous_sender_is_not_seated_and_is_told_why(club, sender):
    club.lobby(club.ann)
    assert "under your own name" in club.post(club.bob, "/join", sender_chat=sender)
    assert len(club.match.seating) == 1


def test_namesakes_stay_apart_and_a_renamed_player_keeps_their_seat(club, duel):
    club.bob.first_name = "ann"
    duel()
    assert "Ann (1) to play" in club.table().text
    assert "ann (2) leads" in club.table().text
    club.ann.first_name = "Zoe"
    club.say(club.ann, "/play R5")
    assert "Zoe: played" in club.table().text


def test_repeated_reordered_and_renumbered_updates_are_each_handled_once(club):
    telegram = club.telegram
    club.say(club.ann, "/games")
    first = telegram.updates[-1]
    telegram.push(first)
    for update_id in (900, 800, 3, first["update_id"]):
        telegram.next_update_id = update_id
        club.say(club.ann, "/games")
    telegram.push(telegram.updates[-2])
    club.settle()
    assert len(club.heard(club.ann, "no match")) == 5


@pytest.mark.sets_aside
def test_an_update_that_cannot_be_handled_is_set_aside_and_the_rest_go_on(club, duel, monkeypatch):
    duel()
    monkeypatch.setitem(commands.COMMANDS, "games", lambda visit: {}["R7"])
    for garbage in ({"message": {"chat": 5}}, {"callback_query": "\0"}, {"new_kind": 1}):
        club.telegram.push(garbage)
    assert "went wrong on my side" in club.say(club.ann, "/games")
    club.say(club.ann, "/play R5")
    errors = list(Update.objects.filter(state="failed").values_list("error", flat=True))
    assert len(errors) == 3
    assert "R7" not in str(errors)
    assert club.steps() == ["play R5", "end"]


def test_an_update_that_the_database_keeps_refusing_holds_up_no_other_chat(club, monkeypatch):
    def deadlock(visit):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setitem(commands.COMMANDS, "games", deadlock)
        club.telegram.say(club.ann, club.ann.chat, "/games")
        club.telegram.say(club.bob, club.bob.chat, "/help")
        club.until(lambda: club.heard(club.bob, "Commands"))
    club.wait(timedelta(seconds=2))
    assert club.heard(club.ann, "no match")


def test_a_flood_gets_one_refusal_and_holds_up_nobody_nor_its_senders_move(club, duel):
    duel()
    club.wait(router.FLOOD_WINDOW)
    club.stop()
    for _ in range(router.FLOOD_LIMIT + 40):
        club.telegram.say(club.ann, club.ann.chat, "/games")
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    club.telegram.say(club.cat, club.cat.chat, "/help")
    since = len(club.telegram.calls)
    club.start()
    club.settle()
    assert len(club.heard(club.ann, "Your matches")) == router.FLOOD_LIMIT
    assert len(club.heard(club.ann, "too much at once")) == 1
    assert [call.chat_id for call in club.sends(since)].index(club.cat.id) < 30
    assert club.steps() == ["play R5", "end"]


def failing(club, user, *faults):
    """The next calls to that chat meet these faults."""
    left = list(faults)
    club.telegram.fault = lambda method, params: (
        left.pop(0) if left and params.get("chat_id") == user.id else None
    )


def test_retry_after_is_obeyed_for_that_chat_alone(club, duel):
    duel()
    failing(club, club.bob, Fault(status=429, retry_after=137))
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    club.until(lambda: "Bob to play" in club.table().text)
    club.until(Notice.objects.filter(error__contains="137").exists)
    club.shift(timedelta(seconds=100))
    club.telegram.say(club.bob, club.bob.chat, "/games")
    club.telegram.say(club.cat, club.cat.chat, "/games")
    club.until(lambda: club.heard(club.cat, "no match"))
    assert not club.heard(club.bob, "Your turn")
    club.wait(timedelta(seconds=40))
    assert club.heard(club.bob, "Your turn ·")


def test_passing_faults_are_retried_with_back_off(club, duel):
    duel()
    since = len(club.telegram.calls)
    failing(club, club.bob, Fault(status=502), Fault(status=500))
    club.say(club.ann, "/play R5")
    first, second, third = (call.at for call in club.sends(since) if call.chat_id == club.bob.id)
    assert (second - first >= 0.5, third - second >= 1) == (True, True)
    assert len(club.heard(club.bob, "Your turn")) == 1


@pytest.mark.sets_aside
def test_a_hopeless_notice_is_set_aside_without_holding_up_the_next(club, duel):
    duel()
    club.say(club.bob, "/settings pictures off")
    failing(club, club.bob, Fault(status=400, description="Bad Request: something new"))
    club.say(club.ann, "/pause")
    assert Notice.objects.get(state="failed").kind == "proposal"
    club.say(club.ann, "/pass")
    assert "round 2" in club.last(club.bob).text


def test_a_notice_that_always_meets_a_fault_is_overtaken(club):
    club.telegram.fault = lambda _, params: (
        Fault(status=500) if "Playing" in params.get("text", "") else None
    )
    club.telegram.say(club.ann, club.ann.chat, "/help")
    club.telegram.say(club.ann, club.ann.chat, "/games")
    club.until(lambda: club.shift(timedelta(seconds=5)) or club.heard(club.ann, "no match"))
    assert Notice.objects.filter(state="waiting", attempts__gte=5).count() == 1


def test_a_late_answer_to_a_tap_does_not_undo_the_move(club, duel):
    duel()
    club.tap(club.ann, "R5")
    club.stop()
    message, end = club.find("End turn", club.ann.chat)
    tap = club.telegram.tap(club.ann, message, end.data)
    club.traveller.shift(timedelta(seconds=60))
    club.start()
    club.settle()
    assert (tap.answered, club.steps()) == (False, ["play R5", "end"])


def test_a_backlog_becomes_one_table_after_the_results_and_hands(club, duel):
    duel()
    failing(club, club.group, Fault(status=429, retry_after=60))
    for count, (user, turn) in enumerate([(club.ann, "/play R5"), (club.bob, "/pass")], 2):
        club.telegram.say(user, user.chat, turn)
        club.until(lambda count=count: len(club.steps()) >= count)
        club.until(lambda: Notice.objects.filter(error__contains="60").exists())
    since = len(club.telegram.calls)
    club.wait(timedelta(seconds=61))
    texts = [c.text or "" for c in club.sends(since) if c.chat_id == club.group.id]
    assert [("wins round" in text, "Red7 #" in text) for text in texts if text] == [
        (True, False),
        (False, True),
    ]


def test_with_pacing_on_a_burst_is_spread_out(club):
    club.stop()
    club.telegram.limits = True
    club.start(paced=True)
    began = time.monotonic()
    for _ in range(4):
        club.telegram.say(club.ann, club.ann.chat, "/games")
    club.settle()
    assert (len(club.heard(club.ann, "no match")), club.telegram.exceeded) == (4, 0)
    assert club.sends()[-1].at - began >= 3


def test_old_updates_and_notices_are_pruned_and_hands_are_not_kept_in_them(club, duel):
    duel("pace=open")
    club.tap(club.ann, "R5")
    assert not Update.objects.exclude(payload="").exists()
    assert not timekeeper.prune()
    club.wait(timedelta(days=3))
    timekeeper.prune()
    assert (Update.objects.count(), Notice.objects.count()) == (0, 0)
    club.tap(club.ann, "End turn")
    assert club.steps() == ["play R5", "end"]


def test_unblocking_leaves_one_hand(club, duel):
    duel()
    club.telegram.block(club.bob)
    club.say(club.ann, "/play R5")
    club.telegram.block(club.bob, False)
    club.settle()
    assert [each.text[:9] for each in club.heard(club.bob, "✋")] == ["Your turn"]
