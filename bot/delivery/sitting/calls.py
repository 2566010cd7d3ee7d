"""Calls to play in a private chat: one message for a match, and two in all."""

from django.db import transaction
from django.utils import timezone

from bot.delivery import panels
from bot.delivery.outgoing import Outgoing
from bot.delivery.sitting import sound
from bot.models import Sitting
from bot.screens import gathering
from games.matches.models import Match
from games.notices.models import Notice
from games.players.models import Player

MOST_STANDING = 2


def write(notice: Notice, match: Match, player: Player, sitting: Sitting) -> Outgoing | None:
    data = notice.data
    if data.get("over"):
        with transaction.atomic():
            _keep(sitting, [call for call in sitting.calls if call[0] != match.pk])
        return None
    screen = gathering.call(match, player, data)
    if screen is None:
        return None
    if "coming" in data:
        # They asked for this ring, but not in order to play alone.
        return Outgoing(notice, screen, silent=len(data["coming"]) < 2)
    return Outgoing(notice, screen, silent=not sound.call_may_ring(sitting, timezone.now()))


def note_sent(notice: Notice, message_id: int, *, rang: bool) -> None:
    row = Sitting.objects.filter(chat=notice.address)
    if rang:
        row.update(call_rang_at=timezone.now())
    if sitting := row.first():
        others = [call for call in sitting.calls if call[0] != notice.subject]
        _keep(sitting, [*others, [notice.subject or 0, message_id]][-MOST_STANDING:])


def _keep(sitting: Sitting, calls: list[list[int]]) -> None:
    gone = [call[1] for call in sitting.calls if call not in calls]
    Notice.objects.bulk_create(panels.deletion(sitting.chat, message) for message in gone)
    Sitting.objects.filter(chat=sitting.chat).update(calls=calls)
