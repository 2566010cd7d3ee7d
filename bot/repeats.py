"""Knowing an update that says or does what an earlier one did."""

import hashlib
from datetime import timedelta

from django.db.models import QuerySet

from bot.models import Update

# Each repeat starts it again, so steady tapping never gets a second effect.
WINDOW = timedelta(minutes=2)


def digest(*parts: object) -> str:
    return hashlib.blake2s(ascii(parts).encode(), digest_size=8).hexdigest()


def note(tap: Update, *effect: object, in_a_row: bool) -> bool:
    """Records a tap's effect, and gives whether a recent tap in its chat had the same.

    With `in_a_row`, only the update just before it counts.
    """
    mark = digest(*effect)
    Update.objects.filter(pk=tap.pk, digest="").update(digest=mark)
    recent = _before(tap).filter(received_at__gt=tap.received_at - WINDOW)
    if in_a_row:
        return recent.order_by("pk").values_list("digest", flat=True).last() == mark
    return recent.filter(digest=mark).exists()


def changes_nothing(edit: Update) -> bool:
    """Telegram also reports edits that leave the text as it was."""
    return _before(edit).filter(sender=edit.sender, digest=edit.digest).exists()


def _before(update: Update) -> QuerySet[Update]:
    return Update.objects.filter(chat=update.chat, pk__lt=update.pk)
