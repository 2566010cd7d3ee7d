"""The table of updates: storing each once, and taking them in order."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import CharField, Count, Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from bot import repeats
from bot.models import Update
from games import prepared
from games.matches import timekeeping
from games.players import fingerprints

KINDS = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]
# The rest of a group does not wait for someone who has more updates than this waiting there.
KEEP_THEIR_PLACE = 5


@transaction.atomic
def store(updates: Iterable[Any], *, after_break: bool = False) -> None:
    """Stores raw updates of any shape. Those already stored are passed over."""
    timekeeping.note_contact(after_break=after_break)
    prepared.insert([_row(raw) for raw in updates], ignore_conflicts=True)


def _row(raw: Any) -> Update:
    kind = next((kind for kind in KINDS if _dig(raw, kind)), "other")
    body = _dig(raw, kind)
    chat = _id(_dig(body, "chat", "id") or _dig(body, "message", "chat", "id"))
    # Ids alone would not do: Telegram starts them again from anywhere after an idle week.
    identity = [_dig(raw, "update_id"), chat, _dig(body, "message_id") or _dig(body, "id")]
    text = _dig(body, "text")
    return Update(
        key=json.dumps(identity)[:200],
        kind=kind,
        chat=chat,
        # All who post as a group or a channel share one placeholder user.
        sender=_id(_dig(body, "sender_chat", "id") or _dig(body, "from", "id")),
        digest=repeats.digest(_dig(body, "message_id"), text) if text else "",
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


def _due(now: datetime) -> QuerySet[Update]:
    return waiting().filter(Q(due_at__isnull=True) | Q(due_at__lte=now))


def ready() -> list[int]:
    """The oldest update of each chat and person, so that a flood waits behind itself alone."""
    return [pk for (pk,) in _first_in_line(timezone.now())]


@prepared.select
def _first_in_line(now: datetime) -> QuerySet[Update, tuple[int]]:
    earlier = waiting().filter(pk__lt=OuterRef("pk"))
    in_groups = waiting().filter(chat__lt=0, sender__isnull=False).values("sender")
    flooding = in_groups.annotate(many=Count("pk")).filter(many__gt=KEEP_THEIR_PLACE)
    in_order = earlier.exclude(sender__in=flooding.values("sender"))
    first = _due(now).filter(
        ~Exists(in_order.filter(chat=OuterRef("chat"))),
        ~Exists(earlier.filter(sender=OuterRef("sender"))),
    )
    return first.order_by("pk").values_list("pk")[:50]


def claim(pk: int) -> Update | None:
    """Locks an update for this transaction, unless another process has it or has handled it."""
    return next(iter(_claimed(pk, timezone.now())), None)


@prepared.select
def _claimed(pk: int, now: datetime) -> QuerySet[Update]:
    return _due(now).filter(pk=pk).select_for_update(skip_locked=True)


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
