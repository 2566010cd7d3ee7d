from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.notices.models import Kind, Notice, Priority

CROWD = 30  # more than Telegram takes in a second


def tell(
    address: int | None,
    kind: Kind,
    subject: int | None = None,
    *,
    priority: Priority = Priority.NEWS,
    **data: Any,
) -> None:
    """Queues a notice. Someone without an address, such as a forgotten player, gets none."""
    if address is not None:
        Notice.objects.create(
            address=address, kind=kind, subject=subject, priority=priority, data=data
        )


def tell_all(addresses: Iterable[int | None], kind: Kind, **data: Any) -> None:
    """Tells each once. News for a crowd gives way to the turns that are being played."""
    known = [address for address in dict.fromkeys(addresses) if address is not None]
    crowd = Priority.BULK if len(known) > CROWD else Priority.NEWS
    Notice.objects.bulk_create(
        Notice(address=each, kind=kind, data=data, priority=crowd if each > 0 else Priority.NEWS)
        for each in known
    )


def waiting() -> QuerySet[Notice]:
    return Notice.objects.filter(state=Notice.State.WAITING)


def unsent(address: int) -> QuerySet[Notice]:
    states = Notice.State.WAITING, Notice.State.HELD, Notice.State.FAILED
    return Notice.objects.filter(state__in=states, address=address)


def hands_set_aside(address: int | None, match: int) -> QuerySet[Notice]:
    return unsent(address or 0).filter(state=Notice.State.FAILED, kind=Kind.HAND, subject=match)


def hold(address: int, why: str) -> None:
    waiting().filter(address=address).update(state=Notice.State.HELD, error=why)


def release(address: int) -> None:
    held = Notice.objects.filter(state=Notice.State.HELD, address=address)
    # The wait was their own doing, so it must not read as an outage.
    held.update(created_at=timezone.now(), error="")
    retry(held)


def retry(notices: QuerySet[Notice]) -> int:
    again = {"state": Notice.State.WAITING, "attempts": 0, "due_at": timezone.now()}
    return notices.exclude(state=Notice.State.SENT).update(**again)
