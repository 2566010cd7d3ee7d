"""The table of updates: storing each once, and taking them in order."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import CharField, Min, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from bot import repeats
from bot.models import Update
from games.players import fingerprints

KINDS = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]
# The rest of a group does not wait for someone who has more updates than this waiting there.
KEEP_THEIR_PLACE = 5


# Without a join of the queue to itself, whose cost would grow with the square of a backlog.
_READY = """
    SELECT * FROM bot_update WHERE id IN (
        SELECT id FROM (
            SELECT id, due_at, sender, chat, MIN(id) OVER (PARTITION BY sender) AS their_first,
            MIN(id) FILTER (WHERE COALESCE(sender, 0) NOT IN (
                SELECT sender FROM bot_update
                WHERE state = 'waiting' AND chat < 0 AND sender IS NOT NULL
                GROUP BY sender HAVING COUNT(*) > %(keep)s
            )) OVER (PARTITION BY chat) AS first_there
            FROM bot_update WHERE state = 'waiting'
        ) queue
        WHERE (due_at IS NULL OR due_at <= %(now)s) AND (sender IS NULL OR id = their_first)
        AND (chat IS NULL OR id <= COALESCE(first_there, id))
        ORDER BY id LIMIT 50
    )
    ORDER BY id
"""


def store(updates: Iterable[Any]) -> None:
    """Stores raw updates of any shape. Those already stored are passed over."""
    Update.objects.bulk_create(map(_row, updates), ignore_conflicts=True)


def _row(raw: Any) -> Update:
    kind = next((kind for kind in KINDS if dig(raw, kind)), "other")
    body = dig(raw, kind)
    chat = read_id(dig(body, "chat", "id") or dig(body, "message", "chat", "id"))
    # Ids alone would not do: Telegram starts them again from anywhere after an idle week.
    identity = [dig(raw, "update_id"), chat, dig(body, "message_id") or dig(body, "id")]
    text = dig(body, "text")
    return Update(
        key=json.dumps(identity)[:200],
        kind=kind,
        chat=chat,
        # All who post as a group or a channel share one placeholder user.
        sender=read_id(dig(body, "sender_chat", "id") or dig(body, "from", "id")),
        digest=repeats.digest(dig(body, "message_id"), text) if text else "",
        payload=json.dumps(raw),
    )


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def read_id(value: Any) -> int | None:
    return value if isinstance(value, int) and abs(value) < 2**63 else None


def waiting() -> QuerySet[Update]:
    return Update.objects.filter(state=Update.State.WAITING)


def ready() -> list[Update]:
    """The oldest update of each chat and person, so that a flood waits behind itself alone."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    return list(Update.objects.raw(_READY, {"now": now, "keep": KEEP_THEIR_PLACE}))


def claim(row: Update) -> bool:
    """Marks it handled in this transaction, unless another process has, or has put it off."""
    as_read = waiting().filter(pk=row.pk, due_at=row.due_at)
    return bool(as_read.update(state=Update.State.HANDLED, payload=""))


def unheard() -> dict[int, datetime]:
    """Since when each person has had an update waiting."""
    theirs = waiting().exclude(sender=None).values_list("sender")
    return dict(theirs.annotate(Min("received_at")))


def disown(sender: int, *, until: Update) -> None:
    """Takes a person's id off that update and those before it, which are then done with.

    They still count towards the flood limit, under an alias.
    """
    theirs = Update.objects.filter(sender=sender, pk__lte=until.pk)
    # A private chat's id is its person's, and a key holds its chat's.
    theirs.filter(chat=sender).update(chat=None, key=Cast("pk", CharField()))
    theirs.update(sender=fingerprints.alias(sender), payload="", state=Update.State.HANDLED)


def retry(updates: QuerySet[Update]) -> int:
    return updates.filter(state=Update.State.FAILED).update(state=Update.State.WAITING, error="")
