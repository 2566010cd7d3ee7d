"""The queue of notices as the sender sees it: whose is next, and what becomes of it."""

from datetime import datetime, timedelta

from django.db import connection, transaction
from django.utils import timezone

from bot.delivery import panels
from bot.delivery.outgoing import Outgoing
from bot.delivery.sitting import calls, message, rows
from bot.delivery.sitting.choice import Waiting
from bot.delivery.writing import write
from bot.models import Panel, Sitting
from bot.runtime import database, faults
from games.accounts import reach
from games.leagues.models import League
from games.leagues.services import runner
from games.matches import queries, timekeeping
from games.matches.clock import USUAL_WAIT
from games.matches.models import Match
from games.notices.models import Kind, Notice
from games.notices.services import hands_set_aside, waiting
from games.players.models import Group, Player

# A notice that has failed this often goes on trying, but its chat no longer waits for it.
OVERTAKEN_AFTER = 5
# A chat's place goes by its most urgent notice: an old one that can wait must not put it first.
_CHATS_WAITING = """
    SELECT address, MIN(priority) FILTER (WHERE due_at <= %(now)s)
    FROM notices_notice WHERE state = 'waiting' GROUP BY address
    HAVING COUNT(*) FILTER (WHERE due_at <= %(now)s) > 0
    AND COUNT(*) FILTER (WHERE due_at > %(now)s AND attempts < %(overtaken)s) = 0
    ORDER BY MIN(priority * 281474976710656 + id) FILTER (WHERE due_at <= %(now)s) LIMIT 500
"""


def chats_waiting() -> list[tuple[int, int]]:
    """Each chat that has something due, with its most urgent priority; the most urgent first."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(_CHATS_WAITING, {"now": now, "overtaken": OVERTAKEN_AFTER})
        return list(cursor.fetchall())


def next_messages(chats: list[int]) -> list[Outgoing]:
    """One for each chat, unless it needs none."""
    queues: dict[int, list[Notice]] = {chat: [] for chat in chats}
    for notice in waiting().filter(address__in=chats).order_by("pk"):
        queues[notice.address].append(notice)
    chosen = list(filter(None, map(_next, queues.values())))
    # The matches are read after the queues, so that no message shows less than its notice was for.
    private = {twins[0].address for twins in chosen if _needs_sitting(twins[0])}
    sittings = rows.read(private)
    subjects = {notice.subject for twins in chosen for notice in twins}
    subjects |= {pk for each, _turns in sittings.values() for pk in (each.match, each.came_from)}
    matches = queries.with_seats({pk for pk in subjects if pk})
    tables = [twins[0] for twins in chosen if twins[0].kind == Kind.TABLE]
    shown = Panel.objects.filter(
        chat__in=[each.address for each in tables], match__in=[each.subject for each in tables]
    )
    old = {(panel.chat, panel.match_id): panel for panel in shown}
    written = []
    for twins in chosen:
        first = twins[0]
        sitting, turns = sittings.get(first.address, (None, []))
        if sitting and message.takes(first):
            written.append(_write_live(twins, sitting, turns, matches))
        else:
            panel = old.get((first.address, first.subject or 0))
            written.append(_write(twins, matches.get(first.subject or 0), panel, sitting))
    return list(filter(None, written))


def _needs_sitting(notice: Notice) -> bool:
    return notice.address > 0 and notice.kind not in (Kind.REPLY, Kind.TIDY, Kind.MENU)


def _next(queue: list[Notice]) -> list[Notice]:
    """The notice that is next, with those that it makes needless before it."""
    due = [notice for notice in queue if notice.due_at <= timezone.now()]
    if not due or any(each.attempts < OVERTAKEN_AFTER for each in queue if each not in due):
        return []
    return min(_merged(due), key=_place_in_queue)


def _write(
    twins: list[Notice], match: Match | None, old: Panel | None, sitting: Sitting | None
) -> Outgoing | None:
    notice = twins[-1]
    if any(twin.data.get("fresh") for twin in twins):
        notice.data["fresh"] = True
    try:
        return _standing_for(twins, write(notice, match, old, sitting))
    except Exception as error:
        _fault(twins, error)
        return None


def _write_live(
    notices: list[Notice], sitting: Sitting, turns: list[Waiting], matches: dict[int, Match]
) -> Outgoing | None:
    pks = {notice.subject for notice in notices if notice.kind != Kind.ASIDE}
    subjects = [matches[pk] for pk in pks if pk in matches]
    told = [match for match in subjects if match.mover_id == sitting.player_id]
    try:
        outgoing = message.write(notices, sitting, turns, matches)
    except message.Unshowable as broken:
        pk = broken.match
        _fault([notice for notice in notices if notice.subject == pk], broken.__cause__ or broken)
        rest = [notice for notice in notices if notice.subject != pk]
        others = {key: match for key, match in matches.items() if key != pk}
        sitting.results = [match for match in sitting.results if match != pk]
        sitting.result &= sitting.match != pk
        turns = [turn for turn in turns if turn.match != pk]
        return _write_live(rest, sitting, turns, others) if rest else None
    except Exception as error:
        _fault(notices, error)
        return None
    if outgoing:
        outgoing.told = told
    else:
        with transaction.atomic():
            _note_told(told, sitting.chat)
    return _standing_for(notices, outgoing)


def _standing_for(notices: list[Notice], outgoing: Outgoing | None) -> Outgoing | None:
    pks = [notice.pk for notice in notices]
    if outgoing is None:
        Notice.objects.filter(pk__in=pks).delete()
    else:
        outgoing.merged = pks[:-1]
    return outgoing


def _fault(notices: list[Notice], error: BaseException) -> None:
    assert isinstance(error, Exception)
    if faults.of_the_database(error):
        raise error
    subject = notices[-1] if notices else "A hand"
    set_aside([notice.pk for notice in notices], database.report(subject, error))


def _merged(notices: list[Notice]) -> list[list[Notice]]:
    twins: dict[object, list[Notice]] = {}
    for notice in notices:
        key = (notice.kind, notice.subject) if Kind(notice.kind).merges else notice.pk
        twins.setdefault(Sitting if message.takes(notice) else key, []).append(notice)
    return list(twins.values())


def _place_in_queue(twins: list[Notice]) -> tuple[int, int]:
    # The live message belongs below all that came before it. A table keeps its first place, or a
    # lively one would go to the back for ever.
    notice = twins[-1] if message.takes(twins[0]) else twins[0]
    return notice.priority, notice.pk


def delivered(accepted: list[tuple[Outgoing, int]]) -> None:
    """Records the messages that Telegram has accepted, with their ids."""
    for outgoing, _message_id in accepted:
        _note_told(outgoing.told, outgoing.notice.address)
    now, pks = timezone.now(), [outgoing.notice.pk for outgoing, _message_id in accepted]
    unsent = Notice.objects.filter(pk__in=pks).exclude(state=Notice.State.SENT)
    if unsent.update(state=Notice.State.SENT, sent_at=now, data={}, error="") < len(pks):
        # Some were recorded before, or have been erased.
        pks = list(Notice.objects.filter(pk__in=pks, sent_at=now).values_list("pk", flat=True))
    done = [(outgoing, sent) for outgoing, sent in accepted if outgoing.notice.pk in pks]
    needless = []
    for outgoing, message_id in done:
        parting = [outgoing.notice.pk] if outgoing.notice.data.get("parting") else []
        needless += [*outgoing.merged, *parting]
        _follow_up(outgoing, message_id)
    rows.record([outgoing.sitting for outgoing, _sent in done if outgoing.sitting])
    Notice.objects.bulk_create(each for outgoing, _sent in done for each in outgoing.outdates)
    if needless:
        Notice.objects.filter(pk__in=needless).delete()


def _follow_up(outgoing: Outgoing, message_id: int) -> None:
    notice = outgoing.notice
    if notice.attempts:
        waiting().filter(address=notice.address, attempts__gt=0).update(due_at=timezone.now())
    if outgoing.menu:
        return
    if sitting := outgoing.sitting:
        sitting.message_id = message_id
        sitting.last_result = message_id if sitting.result else sitting.last_result
    elif notice.address > 0 and not outgoing.edit:
        rows.note_message(notice, message_id, rang=not outgoing.silent)
        if notice.kind == Kind.CALL:
            calls.note_sent(notice, message_id, rang=not outgoing.silent)
    if outgoing.panel:
        panels.place(outgoing.panel, outgoing.replaces, message_id, edited=bool(outgoing.edit))
    if card := notice.data.get("card"):
        League.objects.filter(pk=card).update(card=message_id)
    # Telegram's word that a chat is open again can be lost, or overtaken by older news.
    match outgoing.edit, outgoing.reader:
        case None, Group() as group:
            reach.group_found(group)
        case None, Player() as player:
            reach.player_found(player)


def _note_told(matches: list[Match], chat: int) -> None:
    for match in matches:
        waited = timekeeping.note_told(match)
        if waited > USUAL_WAIT:
            hands_set_aside(chat, match.pk).delete()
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
    made = [(chat, at) for chat, at, failed in rows if at for _ in range(1 + min(failed, 3))]
    chats, now = set(waiting().values_list("address", flat=True)), timezone.now()
    return made + [(chat, now) for chat in chats] * unrecorded
