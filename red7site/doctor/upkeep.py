"""The backups, the disks, past outages, and who is told when something goes wrong."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.timesince import timesince

from bot.runtime import troubles
from games.accounts import admission
from games.players import operators
from red7site import alerts
from red7site.backups import archive, folder, keeper
from red7site.doctor.finding import Finding, age

LATE_AFTER = folder.EVERY + timedelta(hours=2)
OUTAGES_SHOWN_FOR = timedelta(days=7)


def examine() -> Iterator[Finding]:
    yield _backups()
    yield from _disks()
    if outage := alerts.long_outages(timezone.now() - OUTAGES_SHOWN_FOR).last():
        text = f"of {timesince(outage.start, outage.end)}, which ended {age(outage.end)} ago"
        yield Finding("outage", text, note=True)
    yield _operators()
    if settings.PRIVATE:
        yield _private()


def _backups() -> Finding:
    if (backups := folder.chosen()) is None:
        return Finding("backups", "off, so nothing can be restored unless you make them", note=True)
    try:
        kept = backups.kept()
    except OSError as error:
        return Finding("backups", str(backups.failure(error)), folder.REMEDY)
    last, place = (kept[0].at, str(kept[0].path)) if kept else (None, "")
    other = backups.elsewhere()
    if other and other.backed_up_at and (not last or other.backed_up_at - last > folder.EVERY / 2):
        last, place = other.backed_up_at, other.backed_up_in
    elif kept and not archive.is_intact(kept[0].path):
        return Finding("backups", f"{place} is damaged", "Check the disk, and run `red7 backup`.")
    text = f"the last is {age(last)} old: {place}" if last else f"none yet in {backups.path}"
    for trouble in troubles.current():
        if trouble.subject == keeper.SUBJECT and not backups.made_since(trouble.last_at):
            failing = f"failing for {age(trouble.since)} ({trouble.cause}); {text}"
            return Finding("backups", failing, folder.REMEDY)
    if last and timezone.now() - last > LATE_AFTER:
        return Finding("backups", text, "Start `serve`. If it is running, try `red7 backup`.")
    return Finding("backups", text, note=not last)


def _disks() -> Iterator[Finding]:
    for disk in alerts.disks():
        text = f"{disk.free // 10**6:,} MB left for {disk.path}"
        filling = disk.free < disk.enough
        yield Finding("disk", text, "Make room: play stops when it is full." if filling else "")


def _private() -> Finding:
    if titles := ", ".join(map(str, admission.groups().order_by("title"))):
        return Finding("private", f"the bot is private, and open to these groups: {titles}")
    text = (
        "the bot is private, and open to no group yet: "
        "have an operator add it to one, or send /start@yourbot in one that it is in"
    )
    return Finding("private", text, note=True)


def _operators() -> Finding:
    if not settings.OPERATORS:
        text = "nobody would be told of a trouble: put your id from /settings in RED7_OPERATORS"
        return Finding("alerts", text, note=True)
    told = {each.telegram_id for each in operators.reachable()}
    if missed := ", ".join(map(str, sorted(settings.OPERATORS - told))):
        text = f"the bot cannot write to {missed}" + ("" if told else ", so nobody would be told")
        return Finding("alerts", text, "Have them send it /start, or correct RED7_OPERATORS.")
    return Finding("alerts", f"go to {', '.join(map(str, sorted(settings.OPERATORS)))}")
