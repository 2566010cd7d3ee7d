"""What to do about each way in which Telegram can refuse a message."""

import re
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
from bot.delivery.outgoing import Outgoing, Undrawable
from bot.delivery.sitting import rows
from bot.models import Panel
from games.accounts import reach
from games.leagues.models import League
from games.matches import news
from games.matches.models import UNDER_WAY, Match
from games.notices.models import Kind, Notice
from games.notices.services import hold, unsent
from games.players.models import Player
from games.players.services import find_group, find_player

LONGEST_BACK_OFF = 30
TRIES_WITH_A_PICTURE = 4  # after which the picture may be the cause, and its text goes instead
HOPELESS_AFTER = 2 * 24 * 3600 // LONGEST_BACK_OFF  # attempts: two days of them

# Families of refusal. Telegram has several wordings for each, some in prose and some as codes.
UNCHANGED = "message.(is )?not.modified"
MESSAGE_GONE = (
    "message to edit not found|message can't be edited|message_id_invalid|no text in the message"
)
_TOO_OLD = "message can't be deleted"
_TOPIC_GONE = "thread not found|topic_deleted|topic_id_invalid"
_TOPIC_CLOSED = "topic_closed"
_NO_PHOTOS = "send.(photos|media)"
_CHAT_SHUT = (
    r"not enough rights|have no rights|need administrator rights|chat not found|deactivated"
    r"|chat_\w*(forbidden|restricted|admin_required)|channel_(private|invalid)|peer_id_invalid"
    r"|user_(banned_in_channel|is_blocked)"
)

# `seconds_to_wait` takes the number of today and the timedelta that is announced.
warnings.filterwarnings("ignore", message=".*attribute `retry_after` will be of type.*")


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def refused(outgoing: Outgoing, error: TelegramError) -> None:
    notice, why = outgoing.notice, error.message[:200]
    match error:
        case RetryAfter():
            outbox.postpone(outgoing, timedelta(seconds=seconds_to_wait(error)), 0, why)
        case ChatMigrated():
            reach.group_moved(notice.address, error.new_chat_id)
        case BadRequest() | Forbidden():
            _rejected(outgoing, why, forbidden=isinstance(error, Forbidden))
        case Undrawable() | EndPointNotFound() if outgoing.has_picture:
            _as_text(outgoing)
        case _ if notice.attempts >= HOPELESS_AFTER:
            outbox.set_aside([notice.pk, *outgoing.merged], why)
        case _:
            delay = min(0.5 * 2 ** min(notice.attempts, 10), LONGEST_BACK_OFF)
            # The text of a fault can be a proxy's whole page, which may quote what we sent.
            why = type(error).__name__
            if outgoing.has_picture and notice.attempts + 1 >= TRIES_WITH_A_PICTURE:
                _as_text(outgoing)
            outbox.postpone(outgoing, timedelta(seconds=delay), notice.attempts + 1, why)


def _rejected(outgoing: Outgoing, why: str, *, forbidden: bool) -> None:
    notice = outgoing.notice

    def says(family: str) -> bool:
        return bool(re.search(family, why, re.IGNORECASE))

    if outgoing.screen is None and says(_TOO_OLD):
        _amend(notice, delete=False)
    elif outgoing.edit and (says(UNCHANGED) or (notice.kind == Kind.TIDY and not forbidden)):
        outbox.delivered([(outgoing, outgoing.edit)])
    elif outgoing.edit and says(MESSAGE_GONE):
        Panel.objects.filter(chat=notice.address, message_id=outgoing.edit).delete()
        rows.forget_message(notice.address, outgoing.edit)
        if not outgoing.sitting:
            _amend(notice, edit=None)
    elif outgoing.topic and says(_TOPIC_GONE):
        Match.objects.filter(pk=notice.subject or 0, topic=outgoing.topic).update(topic=None)
        League.objects.filter(pk=notice.data.get("league", 0)).update(topic=None)
        _to_general(outgoing)
    elif outgoing.topic and says(_TOPIC_CLOSED):
        # A topic can be reopened, so the next message tries it again.
        _to_general(outgoing)
    elif says(_TOPIC_CLOSED):
        _general_closed(outgoing, why)
    elif outgoing.has_picture and says(_NO_PHOTOS):
        # Nothing tells us when a group allows them again, so the next message tries too.
        _as_text(outgoing)
    elif forbidden or says(_CHAT_SHUT):
        _out_of_reach(notice, why)
    elif outgoing.has_picture:
        _as_text(outgoing)
    else:
        outbox.set_aside([notice.pk, *outgoing.merged], why)


def _to_general(outgoing: Outgoing) -> None:
    notice = outgoing.notice
    if outgoing.edit:
        Panel.objects.filter(chat=notice.address, message_id=outgoing.edit).delete()
    _amend(notice, general=True, reply_to=None, edit=None)


def _general_closed(outgoing: Outgoing, why: str) -> None:
    """The forum's other topics may be open, so only this message waits. A reply would be stale."""
    notice = outgoing.notice
    same = Notice.objects.filter(pk__in=[notice.pk, *outgoing.merged])
    if notice.kind == Kind.REPLY:
        same.delete()
        return
    match = Match.objects.filter(pk=notice.subject or 0, status__in=UNDER_WAY).first()
    if match and not unsent(notice.address).filter(subject=match.pk, error=why).exists():
        news.tell_seats(match.staying, Kind.GROUP_LOST)
    _amend(notice, general=False)
    same.update(state=Notice.State.HELD, error=why)


def _as_text(outgoing: Outgoing) -> None:
    """A photo cannot be edited into text, so its text goes as a new message."""
    notice = outgoing.notice
    if outgoing.edit and outgoing.panel:
        panels.close(notice.address, outgoing.panel.match_id)
    _amend(notice, plain=True)


def _amend(notice: Notice, **data: object) -> None:
    Notice.objects.filter(pk=notice.pk).update(data=notice.data | data)


def _out_of_reach(notice: Notice, why: str) -> None:
    hold(notice.address, why)
    if group := find_group(notice.address):
        # Where only text is forbidden, each picture that gets through has it tried again.
        told = unsent(notice.address).filter(state=Notice.State.HELD, data__shut_out=True).exists()
        _amend(notice, shut_out=True)
        reach.group_lost(group, told=told)
    elif player := find_player(notice.address):
        deleted = "deactivated" in why.lower()
        reach.player_lost(player, Player.Reach.DELETED if deleted else Player.Reach.BLOCKED)
