"""Players and matches by week, laid out as bars."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, DateField, QuerySet
from django.db.models.functions import TruncWeek
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches.models import Match, Seat

WEEKS = 12
# In the units of the picture's viewBox.
PITCH, BASELINE, TALLEST = 30, 112, 94


@dataclass(frozen=True)
class Bar:
    monday: date
    count: int
    x: int
    height: int

    @property
    def y(self) -> int:
        return BASELINE - self.height


@dataclass(frozen=True)
class Plot:
    title: str
    bars: list[Bar]


def plots() -> list[Plot]:
    today = timezone.localdate()
    mondays = [today - timedelta(today.weekday(), weeks=back) for back in reversed(range(WEEKS))]
    since = timezone.make_aware(datetime.combine(mondays[0], time()))
    matches = Match.objects.filter(begun_at__gte=since)
    seats = Seat.objects.filter(match__begun_at__gte=since, player__level="")
    return [
        _plot(_("People who began a match"), mondays, seats, "match__begun_at", "player"),
        _plot(_("Matches begun"), mondays, matches, "begun_at", "pk"),
    ]


def _plot(title: str, mondays: list[date], rows: QuerySet[Any], when: str, what: str) -> Plot:
    by_week = rows.values_list(TruncWeek(when, output_field=DateField()))
    found = dict(by_week.annotate(Count(what, distinct=True)))
    counts = [found.get(monday, 0) for monday in mondays]
    most = max(1, *counts)
    bars = [
        Bar(monday, count, index * PITCH, max(1, round(TALLEST * count / most)))
        for index, (monday, count) in enumerate(zip(mondays, counts, strict=True))
    ]
    return Plot(title, bars)
