"""Which message shows a match's table, and the removal of outdated messages."""

from datetime import datetime, timedelta

from django.utils import timezone

from bot.models import Panel
from games.notices.models import Kind, Priority
from games.notices.services import tell

GROWS_OLD = timedelta(days=1)
# Telegram lets a message be deleted for 48 hours.
DELETABLE_FOR = timedelta(hours=47)


def place(panel: Panel, old: Panel | None, message_id: int, *, edited: bool) -> None:
    """Records what a message now shows. `old` stood in its place when it was written."""
    if not edited:
        close(panel.chat, panel.match_id)
        panel.message_id = message_id
        panel.save()
    elif old and old.round != panel.round:
        Panel.objects.filter(pk=old.pk).update(round=panel.round)


def close(chat: int, match: int) -> None:
    for panel in Panel.objects.filter(chat=chat, match=match):
        take_down(chat, match, panel.message_id, panel.posted_at, photo=panel.photo)
        panel.delete()


def take_down(
    chat: int, match: int | None, message_id: int, posted_at: datetime, *, photo: bool
) -> None:
    """Has a message deleted or, if it is too old for that, stripped of its words and buttons."""
    delete = timezone.now() - posted_at < DELETABLE_FOR
    how = {"message": message_id, "photo": photo, "delete": delete}
    tell(chat, Kind.TIDY, None if delete else match, priority=Priority.CHATTER, **how)
