"""What to do about each way in which Telegram can refuse a letter."""

import warnings
from datetime import timedelta

from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    RetryAfter,
    TelegramError,
)

from bot.delivery import outbox, panels
from bot.delivery.letter import Letter, Undrawable
from bot.models import Panel
from games.accounts import reach
from games.leagues.models import League
from games.matches.models import Match
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.notices.services import hold
from games.players.models import Group, Player
from games.players.services import change, find_group

LONGEST_BACK_OFF = 30
TRIES_WITH_A_PICTURE = 4  # after which the picture may be the cause, and its text goes instead
HOPELESS_AFTER = 2 * 24 * 3600 // LONGEST_BACK_OFF  # attempts: two days of them

_MESSAGE_GONE = (
    "message to edit not found",
    "message can't be edited",
    "message_id_invalid",
    "no text in the message",
)
_TOPIC_GONE = ("message thread not found", "topic_closed", "topic_deleted")
_CHAT_SHUT = ("not enough rights", "have no rights", "chat not found", "topic_closed")

# `seconds_to_wait` takes the number of today and the timedelta that is announced.
warnings.filterwarnings("ignore", message=".*attribute `retry_after` will be of type.*")


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def refused(letter: Letter, error: TelegramError) -> None:
    notice, why = letter.notice, error.message
    match error:
        case RetryAfter():
            outbox.postpone(letter, timedelta(seconds=seconds_to_wait(error)), 0, why)
        case ChatMigrated():
            reach.group_moved(notice.address, error.new_chat_id)
        case Forbidden():
            _out_of_reach(notice.address, why)
        case BadRequest():
            _bad_request(letter, why)
        case Undrawable() | EndPointNotFound() if _has_picture(letter):
            _as_text(letter)
        case _ if notice.attempts >= HOPELESS_AFTER:
            outbox.set_aside([notice.pk, *letter.merged], why)
        case _:
            delay = min(0.5 * 2 ** min(notice.attempts, 10), LONGEST_BACK_OFF)
            # The text of a fault can be a proxy's whole page, which may quote what we sent.
            why = type(error).__name__
            if _has_picture(letter) and notice.attempts + 1 >= TRIES_WITH_A_PICTURE:
                _as_text(letter)
            outbox.postpone(letter, timedelta(seconds=delay), notice.attempts + 1, why)


def _bad_request(letter: Letter, why: str) -> None:
    notice = letter.notice

    def says(*texts: str) -> bool:
        return any(text in why.lower() for text in texts)

    if letter.edit and (says("message is not modified") or notice.kind == Kind.TIDY):
        outbox.delivered(letter, letter.edit)
    elif letter.edit and says(*_MESSAGE_GONE):
        Panel.objects.filter(chat=notice.address, message_id=letter.edit).delete()
        _without(notice, "edit")
    elif letter.topic and says(*_TOPIC_GONE):
        Match.objects.filter(pk=notice.subject or 0).update(topic=None)
        League.objects.filter(pk=notice.data.get("league", 0)).update(topic=None)
        Panel.objects.filter(chat=notice.address, match=notice.subject or 0).delete()
        _without(notice, "topic", "reply_to", "edit")
    elif _has_picture(letter):
        if says("send photos") and isinstance(letter.reader, Group):
            change(letter.reader, pictures=False)
        _as_text(letter)
    elif says(*_CHAT_SHUT):
        _out_of_reach(notice.address, why)
    else:
        outbox.set_aside([notice.pk, *letter.merged], why)


def _has_picture(letter: Letter) -> bool:
    return bool(letter.photo and letter.screen and letter.screen.picture)


def _as_text(letter: Letter) -> None:
    """A photo cannot be edited into text, so its text goes as a new message."""
    notice = letter.notice
    if letter.edit and letter.panel:
        panels.close(notice.address, letter.panel.match_id, letter.panel.kind)
    Notice.objects.filter(pk=notice.pk).update(data=notice.data | {"plain": True})


def _without(notice: Notice, *keys: str) -> None:
    data = {key: value for key, value in notice.data.items() if key not in keys}
    Notice.objects.filter(pk=notice.pk).update(data=data)


def _out_of_reach(address: int, why: str) -> None:
    hold(address, why[:200])
    if group := find_group(address):
        reach.group_lost(group)
    elif player := Player.objects.filter(telegram_id=address).first():
        deleted = "deactivated" in why
        reach.player_lost(player, Player.Reach.DELETED if deleted else Player.Reach.BLOCKED)
