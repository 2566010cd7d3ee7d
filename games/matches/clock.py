"""The arithmetic of a player's clock, and the times that each pace allows."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.players.models import Pace
from games.players.quiet import QuietHours

NO_TIME = timedelta()
# Contact is noted at least every ten seconds, so a longer silence is an outage.
SILENCE = timedelta(seconds=15)
USUAL_WAIT = timedelta(seconds=1)  # for a message, which is no outage

Spell = tuple[datetime, datetime]


@dataclass(frozen=True)
class Timing:
    bank: timedelta  # at the start, and the most that it can hold; NO_TIME for no clock
    top_up: timedelta
    reminders: tuple[timedelta, ...]  # as time left, earliest first
    lobby_life: timedelta
    abandoned_after: timedelta
    between_nudges: timedelta


_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
TIMINGS: dict[str, Timing] = {
    Pace.LIVE: Timing(5 * _MINUTE, 2 * _MINUTE, (_MINUTE, _MINUTE / 3), _HOUR, _HOUR, 2 * _MINUTE),
    Pace.DAILY: Timing(3 * _DAY, _DAY, (_DAY, 6 * _HOUR, _HOUR), 3 * _DAY, 7 * _DAY, 12 * _HOUR),
    Pace.OPEN: Timing(NO_TIME, NO_TIME, (), 3 * _DAY, 7 * _DAY, 12 * _HOUR),
}


def apart(spells: Iterable[Spell], since: datetime) -> Iterator[Spell]:
    """Spells in order of their starts, cut so that no moment is in two, or lies before `since`."""
    for start, end in spells:
        if end > max(start, since):
            yield max(start, since), end
            since = end


@dataclass(frozen=True)
class Clock:
    """A bank of time that runs down from a moment on, but not in quiet hours or outages."""

    bank: timedelta
    runs_from: datetime
    quiet: QuietHours | None = None
    outages: tuple[Spell, ...] = ()

    def left(self, now: datetime) -> timedelta:
        return max(self.bank - self.run(now), NO_TIME)

    def run(self, now: datetime) -> timedelta:
        run = max(now - self.runs_from, NO_TIME)
        for start, end in self._stops():
            if start >= now:
                break
            run -= min(end, now) - start
        return run

    def when_left(self, left: timedelta) -> datetime:
        moment, to_run = self.runs_from, self.bank - left
        for start, end in self._stops():
            if moment + to_run <= start:
                break
            moment, to_run = end, to_run - (start - moment)
        return moment + to_run

    @property
    def deadline(self) -> datetime:
        return self.when_left(NO_TIME)

    def _stops(self) -> Iterator[Spell]:
        quiet = self.quiet.spells(self.runs_from) if self.quiet else ()
        return apart(heapq.merge(quiet, sorted(self.outages)), self.runs_from)
