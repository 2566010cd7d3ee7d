"""The queue of notices as the sender sees it: whose is next, and what becomes of it."""

from datetime import datetime, timedelta
from functools import cache

from django.db.models import BigIntegerField, F, Max, Min, Q, QuerySet, Value
from django.utils import timezone

from bot.delivery import panels
from bot.delivery.outgoing import Outgoing
from bot.delivery.writing import Matches, write
from bot.runtime import database, faults
from games import prepared
from games.accounts import reach
from games.leagues.models import League
from games.leagues.services import runner
from games.matches import queries, timekeeping
from games.matches.models import Match
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.notices.services import unsent_hands, waiting
from games.players.models import Group, Player

# A notice that has failed this often goes on trying, but its chat no longer waits for it.
OVERTAKEN_AFTER = 5
_MORE_THAN_ANY_ID = Value(2**48, BigIntegerField())


def chats_waiting() -> list[tuple[int, int]]:
    """Each chat that has something due, with its most urgent priority; the most urgent first."""
    return _chats_waiting(timezone.now())


@prepared.select
def _chats_waiting(now: datetime) -> QuerySet[Notice, tuple[int, int]]:
    chats = (
        waiting()
        .values("address")
        .annotate(
            urgency=Min("priority", filter=Q(due_at__lte=now)),
            # By its most urgent notice alone: an old one that can wait must not put a chat first.
            place=Min(F("priority") * _MORE_THAN_ANY_ID + F("pk"), filter=Q(due_at__lte=now)),
            held_until=Max("due_at", filter=Q(attempts__lt=OVERTAKEN_AFTER), default=now),
        )
        .filter(urgency__isnull=False, held_until__lte=now)
    )
    return chats.order_by("place").values_list("address", "urgency")[:500]


def next_messages(chats: list[int]) -> list[Outgoing]:
    """One for each chat, unless it needs none. Those about one match share one reading of it."""
    # Every queue is read before any match, so that no message shows less than its notice was for.
    queues, find_match = [_queue(chat) for chat in chats], cache(queries.find)
    return [outgoing for queue in queues if (outgoing := _next_message(queue, find_match))]


@prepared.select
def _queue(chat: int) -> QuerySet[Notice]:
    return waiting().filter(address=chat).order_by("pk")


def _next_message(queue: list[Notice], find_match: Matches) -> Outgoing | None:
    due = [notice for notice in queue if notice.due_at <= timezone.now()]
    if not due or any(each.attempts < OVERTAKEN_AFTER for each in queue if each not in due):
        return None
    twins = min(_merged(due), key=_place_in_queue)
    notice, merged = twins[-1], [twin.pk for twin in twins[:-1]]
    if any(twin.data.get("fresh") for twin in twins):
        notice.data["fresh"] = True
    try:
        outgoing = write(notice, find_match)
    except Exception as error:
        if faults.of_the_database(error):
            raise
        set_aside([notice.pk, *merged], database.report(notice, error))
        return None
    if outgoing is None:
        Notice.objects.filter(pk__in=[notice.pk, *merged]).delete()
    else:
        outgoing.merged = merged
    return outgoing


def _merged(notices: list[Notice]) -> list[list[Notice]]:
    twins: dict[object, list[Notice]] = {}
    for notice in notices:
        key = (notice.kind, notice.subject) if Kind(notice.kind).merges else notice.pk
        twins.setdefault(key, []).append(notice)
    return list(twins.values())


def _place_in_queue(twins: list[Notice]) -> tuple[int, int]:
    # A hand shows the present, so it follows the results before it. A table keeps its first
    # place, or a lively one would go to the back for ever.
    notice = twins[-1] if twins[0].kind == Kind.HAND else twins[0]
    return notice.priority, notice.pk


def delivered(outgoing: Outgoing, message_id: int) -> None:
    notice, now = outgoing.notice, timezone.now()
    if outgoing.panel and outgoing.panel.turn_step is not None:
        _note_told(outgoing.panel.match, notice)
    if not _mark_sent(notice.pk, now):
        return
    if notice.data.get("parting"):
        Notice.objects.filter(pk=notice.pk).delete()
        return
    if outgoing.merged:
        Notice.objects.filter(pk__in=outgoing.merged).delete()
    if notice.attempts:
        waiting().filter(address=notice.address, attempts__gt=0).update(due_at=now)
    if outgoing.menu:
        return
    if not outgoing.edit:
        panels.note_message(notice.address, message_id)
    if outgoing.panel:
        panels.place(outgoing.panel, message_id, edited=bool(outgoing.edit))
    if notice.kind == Kind.OUT and notice.subject:
        panels.close(notice.address, notice.subject, Kind.HAND)
    if card := notice.data.get("card"):
        League.objects.filter(pk=card).update(card=message_id)
    # Telegram's word that a chat is open again can be lost, or overtaken by older news.
    match outgoing.edit, outgoing.reader:
        case None, Group() as group:
            reach.group_found(group)
        case None, Player() as player:
            reach.player_found(player)


@prepared.update
def _mark_sent(pk: int, now: datetime) -> prepared.Change:
    unsent = Notice.objects.filter(pk=pk).exclude(state=Notice.State.SENT)
    return unsent, {"state": Notice.State.SENT, "sent_at": now, "data": {}, "error": ""}


def _note_told(match: Match, notice: Notice) -> None:
    waited = timekeeping.note_told(match)
    if waited > timekeeping.USUAL_WAIT:
        unsent_hands(notice.address, match.pk).filter(state=Notice.State.FAILED).delete()
    if waited >= timekeeping.LONG_WAIT:
        runner.wake_for(match)


def postpone(outgoing: Outgoing, delay: timedelta, attempts: int, why: str) -> None:
    notices = Notice.objects.filter(pk__in=[outgoing.notice.pk, *outgoing.merged])
    notices.update(due_at=timezone.now() + delay, attempts=attempts, error=why[:200])


def set_aside(notices: list[int], why: str) -> None:
    Notice.objects.filter(pk__in=notices).update(state=Notice.State.FAILED, error=why[:200])


def calls_since(moment: datetime, unrecorded: int) -> list[tuple[int, datetime]]:
    """The calls that Telegram may have counted, oldest first.

    A sender that died may have made some that it never recorded, to chats that still wait.
    """
    sent = Notice.objects.filter(sent_at__gte=moment).order_by("sent_at")
    rows = sent.values_list("address", "sent_at", "attempts")
    calls = [(chat, at) for chat, at, failed in rows if at for _ in range(1 + min(failed, 3))]
    chats, now = set(waiting().values_list("address", flat=True)), timezone.now()
    return calls + [(chat, now) for chat in chats] * unrecorded
