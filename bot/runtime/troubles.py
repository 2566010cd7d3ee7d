"""The record of faults that repeat, for the log, `doctor` and the admin.

Whatever is going to be tried again calls `report` when it fails and `over` when it works. Neither
touches the database, which may be the trouble or be about to roll back: the loops call `save`.
"""

import logging
import threading
import time
from datetime import timedelta

from django.utils import timezone

from bot.models import Trouble
from bot.runtime import faults

# How long a passing fault may last before it is a trouble.
PATIENCE = timedelta(seconds=5)
LOGGED_EVERY = timedelta(minutes=10)
# Everything is tried again sooner than this, so a trouble that is not repeated has gone with its
# subject or its process.
FORGOTTEN_AFTER = timedelta(minutes=30)
SAVED_EVERY = 30

log = logging.getLogger("red7")


class _Record:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._suspected: dict[str, Trouble] = {}
        self._own: dict[str, Trouble] = {}
        self._stored: set[str] = set()  # also by another process, or before a restart
        self._ended: set[str] = set()
        self._next_save = 0.0

    def report(self, subject: str, fault: Exception | str, *, passing: bool = False) -> None:
        """The subject names the work, such as "league 7", and never a person or a chat."""
        error = None if isinstance(fault, str) else fault
        cause, now = (faults.describe(error) if error else str(fault))[:200], timezone.now()
        with self._lock:
            known = self._own.get(subject)
            first = known or self._suspected.get(subject)
            since = first.since if first and now - first.last_at < FORGOTTEN_AFTER else now
            trouble = Trouble(subject=subject, cause=cause, since=since, last_at=now)
            if (passing or (error and faults.passing(error))) and now - since < PATIENCE:
                self._suspected[subject] = trouble
                return
            self._own[subject] = trouble
            self._ended.discard(subject)
            if known is None or known.cause != cause:
                self._next_save = 0
            elif (now - since) // LOGGED_EVERY == (known.last_at - since) // LOGGED_EVERY:
                return
        if error and not faults.of_the_database(error):
            log.error("Trouble with %s: %s\n%s", subject, cause, faults.trace(error))
        else:
            log.warning("Trouble with %s: %s", subject, cause)

    def over(self, subject: str) -> None:
        with self._lock:
            self._suspected.pop(subject, None)
            if self._own.pop(subject, None) is None and subject not in self._stored:
                return
            self._stored.discard(subject)
            self._ended.add(subject)
            self._next_save = 0
        log.info("The trouble with %s is over.", subject)

    def unsaved(self) -> bool:
        return time.monotonic() >= self._next_save

    def save(self) -> None:
        stale = timezone.now() - FORGOTTEN_AFTER
        with self._lock:
            self._next_save = time.monotonic() + SAVED_EVERY
            for known in (self._own, self._suspected):
                for subject in [key for key, each in known.items() if each.last_at < stale]:
                    del known[subject]
            own, ended = list(self._own.values()), set(self._ended)
        stored = dict(Trouble.objects.values_list("subject", "last_at"))
        gone = {subject for subject, at in stored.items() if subject in ended or at < stale}
        if gone:
            Trouble.objects.filter(subject__in=gone).delete()
        Trouble.objects.bulk_create(
            own,
            update_conflicts=True,
            unique_fields=["subject"],
            update_fields=["cause", "last_at"],
        )
        with self._lock:
            self._stored = stored.keys() - gone - self._ended
            self._ended -= ended

    def current(self) -> list[Trouble]:
        """Every process's, with those of this one that the database has not been able to take."""
        stored = list(Trouble.objects.all())
        with self._lock:
            found = {each.subject: each for each in stored} | self._own
            found = {key: each for key, each in found.items() if key not in self._ended}
        stale = timezone.now() - FORGOTTEN_AFTER
        return sorted((each for each in found.values() if each.last_at >= stale), key=str)

    def reset(self) -> None:
        """A bot that starts knows only what is stored."""
        with self._lock:
            for known in (self._suspected, self._own, self._stored, self._ended):
                known.clear()
            self._next_save = 0


_record = _Record()
report, over, current = _record.report, _record.over, _record.current
unsaved, save, reset = _record.unsaved, _record.save, _record.reset
