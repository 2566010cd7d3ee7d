"""The hours of each day in which a player is left in peace."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
LONGEST = timedelta(hours=10)


@dataclass(frozen=True)
class QuietHours:
    zone: str
    start: time
    end: time

    @classmethod
    def parse(cls, text: str) -> "QuietHours | None":
        if not text:
            return None
        zone, start, end = text.split()
        return cls(zone, time.fromisoformat(start), time.fromisoformat(end))

    def __str__(self) -> str:
        return f"{self.zone} {self.start:%H:%M} {self.end:%H:%M}"

    @property
    def length(self) -> timedelta:
        return (datetime.combine(date.min, self.end) - datetime.combine(date.min, self.start)) % DAY

    def spells(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Every quiet spell from that moment on, without end, by the local wall clock."""
        zone = ZoneInfo(self.zone)
        day = since.astimezone(zone).date() - DAY
        while True:
            local = datetime.combine(day, self.start, zone)
            start, end = max(local.astimezone(UTC), since), (local + self.length).astimezone(UTC)
            if start < end:
                yield start, end
            day += DAY

    def __contains__(self, moment: datetime) -> bool:
        return next(self.spells(moment))[0] <= moment
