"""The dates that a league keeps by its own wall clock, and how they are written and asked for."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common import locales
from games.common.refusal import Refusal, quoted
from games.players import zones

# A month's play ends at noon on its last day, which leaves a day to join or leave the next.
NOON = time(12)
LEAST_BREAK = timedelta(hours=12)
LAST_LATE_START = 7  # the day of the month up to which a season that is overdue still starts
ENOUGH_OF_A_MONTH = timedelta(days=20)
FURTHEST_START = timedelta(days=366)


def noon(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, NOON, zone).astimezone(UTC)


def _first_after(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)


def next_first(now: datetime, zone: tzinfo) -> datetime:
    today = now.astimezone(zone).date()
    this_month = noon(today.replace(day=1), zone)
    return this_month if this_month > now else noon(_first_after(today), zone)


def month_end(start: datetime, zone: tzinfo, wanted: timedelta) -> datetime:
    """Of the month in which a season starts, or of the next if too little of that one is left."""
    first = _first_after(start.astimezone(zone).date())
    if noon(first - timedelta(days=1), zone) - start < min(wanted, ENOUGH_OF_A_MONTH):
        first = _first_after(first)
    return noon(first - timedelta(days=1), zone)


def next_month(began: datetime, now: datetime, zone: tzinfo) -> datetime:
    """When the season after this one starts. One that ran a little over costs no whole month."""
    day = (now + LEAST_BREAK).astimezone(zone).date()
    if noon(day, zone) < now + LEAST_BREAK:
        day += timedelta(days=1)
    new_month = began.astimezone(zone).date() < day.replace(day=1)
    return noon(day if new_month and day.day <= LAST_LATE_START else _first_after(day), zone)


def next_night(last: datetime, now: datetime, zone: tzinfo, days: int) -> datetime:
    """At the same time on the wall clock, whatever summer time has done."""
    night, step = last.astimezone(zone), timedelta(days=max(days, 1))
    night += step
    while night <= now:
        night += step
    return night.astimezone(UTC)


def require_ahead(start: datetime) -> None:
    if start <= timezone.now():
        raise Refusal(_("That start is in the past."), "past")
    if start > timezone.now() + FURTHEST_START:
        raise Refusal(_("That start is more than a year away."), "bad-date")


def written(moment: datetime) -> str:
    """In the current time zone, which is the reader's."""
    return locales.zoned(timezone.localtime(moment), "yMMMEd")


def zone_named(text: str) -> str:
    choices = zones.meant(text)
    if not choices:
        raise Refusal(_("I don't know the time zone %s.") % quoted(text), "bad-league-zone")
    if not zones.obvious(choices):
        said = {"name": quoted(text), "zones": ", ".join(each.zone for each in choices[:4])}
        raise Refusal(
            _("%(name)s can mean several time zones. Choose from: %(zones)s.") % said, "which-zone"
        )
    return choices[0].zone


class ZoneField(forms.CharField):
    def __init__(self, *, required: bool = True, initial: str = "") -> None:
        super().__init__(
            label=_("Time zone"),
            help_text=_("A big city, or a name such as Europe/Paris."),
            max_length=64,
            required=required,
            initial=zones.shown(initial),
        )

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return zone_named(text) if text else ""
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class WallClockField(forms.DateTimeField):
    """Gives a time without a zone, as the same form has yet to say which it is in."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(UTC):
            moment = super().to_python(value)
        return moment.replace(tzinfo=None) if moment else None
