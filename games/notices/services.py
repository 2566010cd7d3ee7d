from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games import prepared
from games.notices.kinds import Kind
from games.notices.models import Notice, Priority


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
        notice = Notice(address=address, kind=kind, subject=subject, priority=priority, data=data)
        prepared.insert([notice])


def waiting() -> QuerySet[Notice]:
    return Notice.objects.filter(state=Notice.State.WAITING)


def unsent(address: int) -> QuerySet[Notice]:
    states = Notice.State.WAITING, Notice.State.HELD, Notice.State.FAILED
    return Notice.objects.filter(state__in=states, address=address)


def hold(address: int, why: str) -> None:
    waiting().filter(address=address).update(state=Notice.State.HELD, error=why)


def release(address: int) -> None:
    retry(Notice.objects.filter(state=Notice.State.HELD, address=address))


def retry(notices: QuerySet[Notice]) -> int:
    again = {"state": Notice.State.WAITING, "attempts": 0, "due_at": timezone.now()}
    return notices.exclude(state=Notice.State.SENT).update(**again)
