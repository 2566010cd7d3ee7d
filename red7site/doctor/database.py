"""The database, its migrations, and what its rows say about the bot."""

import os
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from django.db import Error, connection
from django.db.models import Min
from django.utils import timezone
from telegram import User

from bot.models import Update
from bot.runtime import faults, identity, troubles
from games.catalogue import GAMES
from games.matches import timekeeping
from games.matches.models import Heartbeat, Match, Status
from games.notices.models import Notice
from red7site import sharing
from red7site.backups import keeper
from red7site.doctor import upkeep
from red7site.doctor.finding import Finding, adding, age
from red7site.environment import Environment

# Well beyond what pacing, or Telegram's asking us to wait, can account for.
STUCK_AFTER = timedelta(minutes=10)
MAKE_ROOM = "Make room on it. Nothing is lost meanwhile, and `serve` goes on by itself."
RESTORE = "Stop `serve`, move the file away, and `red7 restore` the last backup."


def examine(environment: Environment, bot: User | None = None) -> Iterator[Finding]:
    sqlite = connection.vendor == "sqlite"
    try:
        fault = _sqlite_fault() if sqlite else _postgresql_fault()
        yield fault or Finding("database", environment.database_name)
        if fault:
            return
        yield (migrations := _migrations())
        if migrations.remedy:
            return
        if bot:
            identity.check(bot.id, bot.username or "")
        yield _contact()
        yield from _troubles()
        yield from _stranded()
        yield from _queue("updates", Update, "received_at")
        yield from _queue("notices", Notice, "created_at")
        yield from upkeep.examine()
    except identity.OtherBot as error:
        yield Finding("database", str(error), identity.REMEDY)
    except sharing.SharedSessions:
        yield Finding("database", "a pooler shares its connections", sharing.SESSION_MODE)
    except Error as error:
        yield Finding(
            "database",
            f"cannot use {environment.database_name}: {str(error).strip().splitlines()[0]}",
            f"Check the disk for room. If the file is damaged: {RESTORE}"
            if sqlite
            else "Check that PostgreSQL runs, and the host, name and password in DATABASE_URL.",
        )


def _sqlite_fault() -> Finding | None:
    path = Path(connection.settings_dict["NAME"])
    # Asked first, since connecting would create it.
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a forbidden folder)
        return Finding(
            "database",
            f"there is no {path}",
            "The first `serve` makes it. If that has run, give this command the same variables.",
        )
    if not (os.access(path, os.R_OK | os.W_OK) and os.access(path.parent, os.W_OK)):
        return Finding(
            "database",
            f"this user cannot write to {path} and its folder",
            "Run every command as the user of `serve`, and give that user the folder.",
        )
    if faults.no_room():
        return Finding("database", f"{faults.DISK_FULL}: {path.parent}", MAKE_ROOM)
    with connection.cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
    return None if verdict == "ok" else Finding("database", f"{path} is damaged", RESTORE)


def _postgresql_fault() -> Finding | None:
    with sharing.postgresql() as direct:
        if sharing.served_with_another_key(direct):
            return Finding(
                "database",
                "a process with another secret key is serving it",
                "Give every process, and this command, the same RED7_SECRET_KEY.",
            )
    return None


def _migrations() -> Finding:
    if unknown := sharing.unknown_migrations():
        text = f"a newer version has migrated this database ({unknown[0]})"
        return Finding("migrations", text, sharing.GO_BACK)
    if due := sharing.migrations_due():
        text = f"not yet applied: {len(due)}, from {due[0]}"
        remedy = "Restart `serve`, which backs up and applies them, or logs why it cannot."
        return Finding("migrations", text, remedy)
    return Finding("migrations", "all applied")


def _contact() -> Finding:
    contact = Heartbeat.objects.first()
    text = (
        f"last in contact with Telegram {age(contact.at)} ago"
        if contact
        else "has never been in contact with Telegram"
    )
    if timekeeping.in_contact():
        return Finding("serve", text)
    return Finding("serve", text, "Start it. If it is running, mend any fault above; see its log.")


def _troubles() -> Iterator[Finding]:
    for each in troubles.current():
        if each.subject == keeper.SUBJECT:
            continue  # They have a line of their own.
        text = f"with {each.subject}, for {age(each.since)}: {each.cause}"
        more = "The log has more. It is being tried again, and this line goes when it works."
        yield Finding("trouble", text, MAKE_ROOM if each.cause == faults.DISK_FULL else more)


def _stranded() -> Iterator[Finding]:
    for game in GAMES.values():
        running = Match.objects.filter(status=Status.RUNNING, game=game.name)
        if (extra := game.missing_extra()) and (count := running.count()):
            text = f"of {game.title} that cannot go on: {count}"
            yield Finding("matches", text, f"Stop `serve`, and {adding(extra)}.")


def _queue(name: str, model: type[Update | Notice], since: str) -> Iterator[Finding]:
    waiting = model.objects.filter(state=model.State.WAITING)
    oldest = waiting.aggregate(at=Min(since))["at"]
    text = f"waiting: {waiting.count()}" + (f", the oldest for {age(oldest)}" if oldest else "")
    if oldest and timezone.now() - oldest > STUCK_AFTER:
        if error := waiting.exclude(error="").order_by(since).values_list("error").first():
            text += f", held up by: {error[0]}"
        yield Finding(
            name, text, "Start `serve`. If it is running, its log and the admin show the errors."
        )
    else:
        yield Finding(name, text)
    failed = model.objects.filter(state=model.State.FAILED)
    if error := failed.order_by("-pk").values_list("error").first():
        yield Finding(
            name,
            f"set aside: {failed.count()}, the last for: {error[0]}",
            "Mend the cause, then choose Try again in the admin. Left alone, they go in 14 days.",
        )
