"""Which message shows a match's table, and the removal of outdated messages."""

from datetime import datetime, timedelta

from django.utils import timezone

from bot.models import Panel
from games.notices.models import Kind, Notice, Priority

TABLE_LASTS, PRIVATE_LOBBY_LASTS = timedelta(days=1), timedelta(hours=1)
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
        removal(chat, match, panel.message_id, panel.posted_at, photo=panel.photo).save()
        panel.delete()


def deletion(chat: int, message_id: int) -> Notice:
    """Unsaved, for a message of unknown age. If Telegram refuses, its buttons are taken off."""
    return removal(chat, None, message_id, timezone.now(), photo=False)


def removal(
    chat: int, match: int | None, message_id: int, posted_at: datetime, *, photo: bool
) -> Notice:
    """Unsaved. It deletes the message or, if that is too old, strips it of words and buttons."""
    delete = timezone.now() - posted_at < DELETABLE_FOR
    return Notice(
        address=chat,
        kind=Kind.TIDY,
        subject=None if delete else match,
        priority=Priority.CHATTER,
        data={"message": message_id, "photo": photo, "delete": delete},
    )
