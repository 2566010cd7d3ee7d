"""The table of updates: storing each once, and taking them in order."""

import json
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from bot.models import Update
from games.matches import clocks

KINDS = ["message", "callback_query", "my_chat_member"]


@transaction.atomic
def store(updates: Iterable[Any], *, after_break: bool = False) -> None:
    """Stores raw updates of any shape. Those already stored are passed over."""
    clocks.note_contact(after_break=after_break)
    Update.objects.bulk_create(map(_row, updates), ignore_conflicts=True)


def _row(raw: Any) -> Update:
    kind = next((kind for kind in KINDS if _dig(raw, kind)), "other")
    body = _dig(raw, kind)
    chat = _id(_dig(body, "chat", "id") or _dig(body, "message", "chat", "id"))
    # Ids alone would not do: Telegram starts them again from anywhere after an idle week.
    identity = [_dig(raw, "update_id"), chat, _dig(body, "message_id") or _dig(body, "id")]
    return Update(
        key=json.dumps(identity)[:200],
        kind=kind,
        chat=chat,
        sender=_id(_dig(body, "from", "id")),
        payload=json.dumps(raw),
    )


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _id(value: Any) -> int | None:
    return value if isinstance(value, int) and abs(value) < 2**63 else None


def waiting() -> QuerySet[Update]:
    return Update.objects.filter(state=Update.State.WAITING)


def ready(limit: int = 50) -> list[int]:
    """The oldest update of each chat and person, so that a flood waits behind itself alone."""
    earlier = waiting().filter(pk__lt=OuterRef("pk"))
    first = waiting().filter(
        Q(due_at__isnull=True) | Q(due_at__lte=timezone.now()),
        ~Exists(earlier.filter(chat=OuterRef("chat"))),
        ~Exists(earlier.filter(sender=OuterRef("sender"))),
    )
    return list(first.order_by("pk").values_list("pk", flat=True)[:limit])


def claim(pk: int) -> Update | None:
    """Locks an update for this transaction, unless another process has it or has handled it."""
    due = waiting().filter(pk=pk).exclude(due_at__gt=timezone.now())
    return due.select_for_update(skip_locked=True).first()


def behind() -> bool:
    """Whether updates are waiting that nothing but the backlog holds up."""
    return bool(ready(1))


def retry(updates: QuerySet[Update]) -> int:
    return updates.filter(state=Update.State.FAILED).update(state=Update.State.WAITING, error="")
