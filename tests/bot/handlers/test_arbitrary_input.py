"""Whatever reaches the bot is answered or refused. The club fails a test if a handler raises."""

import json
import os
from random import Random

import pytest

from bot.handlers import commands, router
from bot.handlers.leagues import VERBS as LEAGUE_VERBS
from bot.models import Update
from bot.ui.buttons import Action
from games.leagues.setup import KEYS
from games.matches.models import Match
from games.matches.options import CHOICES
from tests.bot.receiving import test_webhook

deliver = test_webhook.deliver

SEED, TRIES = int(os.environ.get("FUZZ_SEED", 1)), int(os.environ.get("FUZZ_TRIES", 160))
ODD = [
    *("", "0", "1", "2", "-1", "007", "1.5", "9" * 30, "٣", "²", "１２", "#1", "#2", "#", "="),
    *("<b>", "&amp;", "%s", "%(x)s", "{}", "'", '"', "\\", "\0", "\u202e", "\n", "🃏", "ß", "İ"),
    *("../..", "a" * 300, ":", ",", "-", "*", "@red7bot", "25:00-7", "22:30-7:00", "Lisbon"),
]
FAMILIAR = [
    *("R5", "o6", "red 7", "discard", "play", "take", "end", "H8", "across", "fouet", "4NT"),
    *("on", "off", "auto", "hard", "fr", "zone", "quiet", "language", "pictures", "reminders"),
    *("join-", "why-", "league-", "invite-", "hand-", "draft", "move", "pR5", "words", "swiss"),
    *LEAGUE_VERBS,
    *(f"{key}=" for key in (*CHOICES, *KEYS)),
]


def noise(random, between=" "):
    parts = random.choices([*ODD, *FAMILIAR], k=random.choice([0, 1, 1, 2, 2, 3, 6]))
    return "".join(part + between * (not part.endswith(("=", "-"))) for part in parts).strip(
        between
    )


@pytest.fixture
def busy(club, duel, monkeypatch):
    """A match of each game and a league, with nothing to hold back a flood."""
    monkeypatch.setattr(router, "FLOOD_LIMIT", 10**6)
    # A refusal quotes what was typed, which can look like a card.
    monkeypatch.setattr(club.secrecy, "check", lambda: None)
    duel()
    club.begin(club.cat, club.dan, options="game=words")
    return club.league(club.friends)


def test_any_text_after_any_command_is_answered_or_refused(club, busy):
    random, unanswered = Random(SEED), []
    known = [*sorted(commands.COMMANDS), *["league start", "settings", "new"] * 3]
    for _ in range(TRIES):
        user = random.choice([*club.friends, club.admin])
        name, _, verb = random.choice(known).partition(" ")
        # Telegram knows only ASCII commands, and keeps a group's other text from the bot.
        chat = random.choice([user.chat, user.chat, club.group]) if name.isascii() else user.chat
        text, since = f"/{name}@red7bot {verb} {noise(random)}", len(club.telegram.calls)
        club.say(user, text, chat)
        if not any(call.chat_id in (chat.id, user.id) for call in club.sends(since)):
            unanswered.append((user.first_name, chat.type, text))
    assert unanswered == []


def test_any_button_data_is_answered_and_a_changed_move_is_not_played(club, busy):
    random, taps = Random(SEED), []
    messages = [each for user in club.friends for each in user.chat.messages if each.buttons]
    for _ in range(TRIES):
        message = random.choice(messages)
        real = random.choice(message.buttons).data or "m:1:0:pR5e:00"
        cut = random.randrange(len(real))
        data = random.choice(
            [
                real[:cut] + random.choice(["7", "::", "é", "\0"]) + real[cut:],
                f"{random.choice([*Action])}:{noise(random, ':')}",
                f"{random.choice(list(commands.PLAIN_BUTTONS))}:{noise(random, ':')}",
                f"lg:{random.choice(list(LEAGUE_VERBS))}:{busy.key}:{noise(random, ':')}",
                noise(random),
            ]
        )
        taps.append(club.telegram.tap(message.chat.user, message, data[:64]))
        if len(taps) % 20 == 0:  # a tap that waits too long can no longer be answered
            club.settle()
    club.settle()
    assert all(tap.answered for tap in taps)
    assert [club.steps(match) for match in Match.objects.order_by("pk")[:2]] == [[], []]


def spoilt(value, random):
    """The same JSON with one part, at any depth, left out or replaced."""
    if isinstance(value, dict) and value and random.random() < 0.85:
        key = random.choice(list(value))
        others = {name: each for name, each in value.items() if name != key}
        return others if random.random() < 0.2 else others | {key: spoilt(value[key], random)}
    return random.choice([None, True, -1, 2**70, 1e400, "\ud800", [], {}, [{}], *ODD[:25]])


@pytest.mark.sets_aside
def test_any_webhook_body_is_taken_or_refused_and_the_bot_goes_on(club, deliver):
    random = Random(SEED)
    club.telegram.say(club.ann, club.ann.chat, "/start")
    club.telegram.say(club.ann, club.group, "/new@red7bot")
    club.telegram.tap(club.ann, club.last(club.group), "page:rules")
    club.telegram.block(club.bob)
    updates = club.telegram.pending
    for number in range(TRIES // 2):
        update = spoilt(random.choice(updates) | {"update_id": number}, random)
        assert deliver(content=json.dumps(update).encode()) == 200
    for _ in range(20):
        assert deliver(content=b"[" + random.randbytes(random.randrange(40))) == 400
    club.telegram.say(club.cat, club.cat.chat, "/games")
    assert deliver(json=club.telegram.pending[-1]) == 200
    club.until(lambda: club.heard(club.cat, "no match"))
    club.until(lambda: not Update.objects.filter(state="waiting").exists())
