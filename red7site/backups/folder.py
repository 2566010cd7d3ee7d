"""The folder of backups. A file has its name only once it has been read back whole."""

import errno
import os
import re
import shutil
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone
from filelock import FileLock

from bot.models import Upkeep
from bot.runtime import faults
from red7site import sharing
from red7site.backups import archive

EVERY = timedelta(days=1)
KEPT_FOR = timedelta(days=7)  # `/forgetme` promises this
DAILY, BEFORE_MIGRATION = "daily", "before-migration"
REMEDY = "Make room there and let this user write to it, or set RED7_BACKUPS to another folder."

_TIME = "%Y-%m-%d-%H%M%S"
# With the bot's id, so that a trial bot that shares the folder neither counts nor prunes these.
_NAME = rf"red7-(?:bot(\d+)-)?(\d{{4}}-\d\d-\d\d-\d{{6}})-({DAILY}|{BEFORE_MIGRATION})\.jsonl\.gz"


class Failed(CommandError):
    """Its message quotes no row."""


class Kept(NamedTuple):
    at: datetime
    path: Path
    kind: str

    @property
    def age(self) -> timedelta:
        # One from the future, made by a wrong clock, must neither stand in for today's nor stay.
        return abs(timezone.now() - self.at)


class Folder:
    def __init__(self, path: Path, bot: str) -> None:
        self.path, self._bot = path, bot

    def kept(self) -> list[Kept]:
        """Ours, the newest first."""
        found = []
        for file in self.path.iterdir() if self.path.is_dir() else ():
            if (name := re.fullmatch(_NAME, file.name)) and name[1] in (None, self._bot):
                at = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
                found.append(Kept(at, file, name[3]))
        return sorted(found, key=lambda each: each.age)

    def is_due(self) -> bool:
        return all(each.age >= EVERY for each in self.kept())

    def made_since(self, failure: datetime) -> bool:
        """Such as by `red7 backup`, which mends things before `serve` tries again."""
        with suppress(OSError):
            return any(failure < each.at <= timezone.now() for each in self.kept())
        return False

    def make_daily(self, *, only_if_due: bool) -> Path | None:
        with self._locked():
            if only_if_due and not self.is_due():
                return None
            path = self._make(DAILY)
        made = {"backed_up_at": timezone.now(), "backed_up_in": self._place}
        if not sharing.migrations_due():
            Upkeep.objects.update_or_create(pk=1, defaults=made)
        return path

    def make_before_migration(self) -> Path:
        with self._locked():
            path = self._make(BEFORE_MIGRATION)
            # A migration that fails is tried at every start. One backup of each schema will do.
            for each in self.kept():
                earlier = each.kind == BEFORE_MIGRATION and each.path != path
                if earlier and archive.header(each.path) == archive.header(path):
                    each.path.unlink(missing_ok=True)
        return path

    def _locked(self) -> FileLock:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.path / ".red7.lock", mode=0o600)

    def _make(self, kind: str) -> Path:
        for draft in self.path.iterdir():
            if re.fullmatch(rf"\.{_NAME}\.\w+", draft.name):
                draft.unlink()  # left by a process that was killed
        # Running into the end of the disk would stop the database as well.
        largest = max((each.path.stat().st_size for each in self.kept()), default=0)
        if shutil.disk_usage(self.path).free < 2 * largest + 10 * faults.LEAST_ROOM:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        bot = f"bot{self._bot}-" if self._bot else ""
        path = self.path / f"red7-{bot}{timezone.now():{_TIME}}-{kind}.jsonl.gz"
        archive.save(path)
        return path

    def elsewhere(self) -> Upkeep | None:
        """The record of the last daily backup, if a process with another folder made it."""
        return Upkeep.objects.exclude(backed_up_in__in=("", self._place)).first()

    def made_elsewhere(self, *, within: timedelta) -> bool:
        other = self.elsewhere()
        return bool(other and other.backed_up_at and timezone.now() - other.backed_up_at < within)

    @property
    def _place(self) -> str:
        return f"{socket.gethostname()}:{self.path}"

    def prune(self, *, spare_last: bool = True) -> None:
        kept = self.kept()
        old = [each for each in kept if each.age >= KEPT_FOR]
        if not old or (spare_last and len(kept) == 1):
            return
        good = (each for each in kept if archive.is_intact(each.path))
        spared = next(good, kept[0]) if spare_last else None
        for each in old:
            if each != spared:
                each.path.unlink(missing_ok=True)

    def hand_over(self) -> None:
        """Takes the bot's id out of the names, so that the next bot prunes them."""
        for each in self.kept():
            each.path.rename(self.path / each.path.name.replace(f"bot{self._bot}-", ""))

    def failure(self, error: Exception) -> Failed:
        if isinstance(error, FileExistsError):
            return Failed(f"{self.path}: a file is there, in place of the folder")
        if isinstance(error, OSError):
            return Failed(f"{self.path}: {error.strerror or type(error).__name__}")
        return Failed(str(error) if isinstance(error, CommandError) else faults.describe(error))


def chosen() -> Folder | None:
    """None if backups are off."""
    path, bot = settings.BACKUPS, re.match(r"\d+(?=:)", settings.ENVIRONMENT.token)
    return Folder(path, bot[0] if bot else "") if path else None


def before_migration() -> Path | None:
    """Raises CommandError if one is wanted and cannot be made."""
    if (folder := chosen()) is None or not archive.holds_data():
        return None
    try:
        return folder.make_before_migration()
    except Exception as error:
        raise CommandError(
            f"Nothing was migrated, as the backup before it failed. {folder.failure(error)}. "
            f"{REMEDY} With RED7_BACKUPS=off it goes ahead without one."
        ) from None
