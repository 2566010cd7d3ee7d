"""Tells the operators of each trouble once, and once more when it is over."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from bot.delivery import sender
from bot.models import Alert, Trouble, Update, Upkeep
from bot.receiving import receiver
from bot.runtime import database, faults, troubles
from bot.runtime.loop import Loop
from games.matches import timekeeping
from games.matches.models import Heartbeat, Outage
from games.notices.models import Kind, Notice
from games.notices.services import tell, unsent, waiting
from games.players import operators
from red7site import logs
from red7site.backups import folder, keeper

Topic = Alert.Topic

REPEATING_AFTER = timedelta(minutes=5)
LONG_OUTAGE = timedelta(minutes=10)
# What comes back sooner is the same trouble.
OVER_AFTER = timedelta(minutes=15)
# A longer gap between two looks was downtime, in which nothing can be said to have mended.
UNWATCHED = timedelta(minutes=3)
# A disk is filling with less than this, or a tenth of it, left. In bytes.
ENOUGH_ROOM = 2_000_000_000


class Sighting(NamedTuple):
    topic: Topic
    said: dict[str, Any]
    at: datetime
    work: str = ""


class Disk(NamedTuple):
    path: Path
    free: int
    enough: int


class Lookout(Loop):
    name = "lookout"
    rest = 60

    def __init__(self, sender: Loop) -> None:
        super().__init__()
        self._sender, self._started = sender, timezone.now()

    async def round(self) -> float | None:
        await database.run(look, self._started)
        self._sender.wake()
        return None


@transaction.atomic
def look(started: datetime) -> None:
    """Every process looks, as each sees its own disks. They take turns, by a row's lock."""
    upkeep, _new = Upkeep.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()
    if upkeep.looked_at and now - upkeep.looked_at > UNWATCHED:
        Alert.objects.update(seen_at=now)
    told = {alert.topic for alert in Alert.objects.all() if alert.told}
    for seen in _sightings(started, told):
        _note(seen)
    _tell_of_outages(upkeep)
    for alert in Alert.objects.filter(seen_at__lte=now - OVER_AFTER):
        _end(alert)
    upkeep.looked_at = now
    upkeep.save(update_fields=["looked_at", "outages_told_until"])


def _sightings(started: datetime, told: set[str]) -> Iterator[Sighting]:
    now, current = timezone.now(), troubles.current()
    yield from filter(None, map(_of_trouble, current))
    # A backup that is being tried again has not yet worked.
    if Topic.BACKUPS in told and (backups := folder.chosen()) and _behind(backups):
        yield Sighting(Topic.BACKUPS, {}, now)
    for disk in disks():
        # A disk that hovers at the limit has not been mended.
        if disk.free < disk.enough * (1.25 if Topic.DISK in told else 1):
            yield Sighting(Topic.DISK, {"folder": str(disk.path), "free": disk.free}, now)
    refused = Notice.objects.filter(state=Notice.State.FAILED).exclude(kind=Kind.ALERT)
    if refused.exists() or Update.objects.filter(state=Update.State.FAILED).exists():
        yield Sighting(Topic.SET_ASIDE, {}, now)
    silent = Heartbeat.objects.filter(at__lte=now - LONG_OUTAGE)
    # Just after a start, the silence is that of the downtime, and about to end.
    if now - started >= UNWATCHED and silent.exists():
        causes = (each.cause for each in current if each.subject == receiver.SUBJECT)
        yield Sighting(Topic.OUTAGE, {"cause": _safe(next(causes, ""))}, now)


def _behind(backups: folder.Folder) -> bool:
    try:
        return backups.is_due() and not backups.made_elsewhere(within=folder.EVERY)
    except OSError:
        return True


def _of_trouble(trouble: Trouble) -> Sighting | None:
    said = {"cause": _safe(trouble.cause)}
    if trouble.subject == keeper.SUBJECT:
        failing = (backups := folder.chosen()) and not backups.made_since(trouble.last_at)
        return Sighting(Topic.BACKUPS, said, timezone.now()) if failing else None
    if trouble.subject in (receiver.SUBJECT, sender.SUBJECT) and not timekeeping.in_contact():
        return None  # If it lasts, it is told as an outage.
    held_up = waiting().filter(attempts__gt=0).exclude(kind=Kind.ALERT)
    if trouble.subject == sender.SUBJECT and not held_up.exists():
        return None  # An alert that cannot be sent must not cause another.
    # One bug can stop a thousand matches.
    work = trouble.subject.rstrip("0123456789# ")
    return Sighting(Topic.ERROR, said | {"work": trouble.subject}, trouble.last_at, work)


def _safe(cause: str) -> str:
    return logs.without_keys(cause, settings.ENVIRONMENT.token)


def disks() -> list[Disk]:
    """Those that we write to. PostgreSQL's own cannot be seen from here."""
    paths = [settings.ENVIRONMENT.data_dir, settings.BACKUPS]
    if connection.vendor == "sqlite":
        paths.insert(0, Path(connection.settings_dict["NAME"]).resolve().parent)
    found: dict[int, Disk] = {}
    for path in filter(None, paths):
        try:
            device, usage = path.stat().st_dev, shutil.disk_usage(path)
        except OSError:
            continue  # Not made yet, or a trouble of its own.
        enough = max(min(ENOUGH_ROOM, usage.total // 10), faults.LEAST_ROOM)
        found.setdefault(device, Disk(path, usage.free, enough))
    return list(found.values())


def _note(seen: Sighting) -> None:
    first = {"since": seen.at, "seen_at": seen.at}
    alert, _new = Alert.objects.get_or_create(topic=seen.topic, work=seen.work, defaults=first)
    alert.seen_at = timezone.now()
    if seen.topic != Topic.ERROR or seen.at - alert.since >= REPEATING_AFTER:
        for operator in operators.reachable().exclude(pk__in=alert.told):
            tell(operator.telegram_id, Kind.ALERT, alert=alert.pk, topic=seen.topic, **seen.said)
            alert.told.append(operator.pk)
    alert.save()


def _end(alert: Alert) -> None:
    # An outage's end is told with its length, and backups that were turned off have not mended.
    silent = alert.topic == Topic.OUTAGE or (alert.topic == Topic.BACKUPS and not settings.BACKUPS)
    for operator in operators.reachable().filter(pk__in=alert.told):
        unread = unsent(operator.telegram_id or 0).filter(kind=Kind.ALERT, data__alert=alert.pk)
        if not (silent or unread.exists()):
            tell(operator.telegram_id, Kind.ALERT, topic=alert.topic, work=alert.work, over=True)
    _withdraw(alert)


def _withdraw(alert: Alert) -> None:
    states = Notice.State.WAITING, Notice.State.HELD, Notice.State.FAILED
    Notice.objects.filter(state__in=states, kind=Kind.ALERT, data__alert=alert.pk).delete()
    alert.delete()


def long_outages(since: datetime) -> QuerySet[Outage]:
    ended = Outage.objects.filter(match=None, end__gt=since)
    return ended.filter(end__gte=F("start") + LONG_OUTAGE).order_by("end")


def _tell_of_outages(upkeep: Upkeep) -> None:
    """Most are known only afterwards: a bot that is down can tell nobody."""
    for outage in long_outages(upkeep.outages_told_until or timezone.now() - LONG_OUTAGE):
        seconds = int((outage.end - outage.start).total_seconds())
        for operator in operators.reachable():
            tell(operator.telegram_id, Kind.ALERT, topic=Topic.OUTAGE, seconds=seconds, over=True)
        for alert in Alert.objects.filter(topic=Topic.OUTAGE):
            _withdraw(alert)
        upkeep.outages_told_until = outage.end
    upkeep.outages_told_until = upkeep.outages_told_until or timezone.now() - LONG_OUTAGE
