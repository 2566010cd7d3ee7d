"""Reading a time that someone proposes, in any of our languages."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import translation
from django.utils.dateformat import format as format_date
from django.utils.dates import MONTHS, MONTHS_3, MONTHS_AP, WEEKDAYS, WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from games.common.refusal import Refusal, quoted
from games.players import languages

_EVENING = ("tonight", "ce soir", "vanavond")
_DAYS = {
    **dict.fromkeys(["yesterday", "hier", "gisteren"], -1),
    **dict.fromkeys(["", "today", "aujourd'hui", "vandaag", *_EVENING], 0),
    **dict.fromkeys(["tomorrow", "demain", "morgen"], 1),
}
_NIGHT_ENDS = 7
_MINUTES = {"m|mins?|minutes?|minuten|minuut": 1, "h|u|hours?|heures?|uur": 60}
_MINUTES |= {"d|j|days?|jours?|dag|dagen": 24 * 60}
_SPAN = re.compile(r"(in |dans |over |\+)?([0-9]{1,4}) ?([a-z]+)")
_CLOCK = re.compile(
    r"(?<![\w:.-])(?:(?:at|à|a|om) )?([0-9]{1,2})(?:[:.hu]?([0-9]{2})| ?(?:h|u|uur))?"
    r"(?: ?([ap])\.?m\.?)?(?![\w:.-])"
)

_FILLER = re.compile(r"\b(?:on|the|of|next|this|le|prochain|op|volgende|aanstaande)\b")
_UNACCENTED = str.maketrans("éû", "eu")
_JUST_GONE = timedelta(days=60)


def read(text: str, zone: str, now: datetime) -> datetime:
    """Takes "20:30", "8pm", "tomorrow 9:00", "friday 20h" and "in 15 min". It may be past."""
    text = text.lower()
    if span := _span(text):
        return now + span
    found, today = _CLOCK.search(text), now.astimezone(ZoneInfo(zone or "UTC")).date()
    rest = " ".join(_CLOCK.sub(" ", text, count=1).replace(",", " ").split())
    clock, day = _clock(found, evening=rest in _EVENING) if found else None, _day(rest, today)
    if found is None or clock is None or day is None:
        raise Refusal(_("I can't read %s as a time.") % quoted(text), "bad-time")
    if not zone:
        raise Refusal(_("I don't know your time zone yet."), "unknown-zone")
    clocks, days = [clock], [day]
    if not (found[2] or found[3]):
        clocks = _either_half(clock, found[1])
        days += [] if rest else [day + timedelta(days=1)]
    if rest in _weekdays():
        days.append(day + timedelta(weeks=1))
    moments = [datetime.combine(on, at, ZoneInfo(zone)) for on in days for at in clocks]
    meant = next((moment for moment in moments if moment > now), moments[-1])
    require_on_the_clock(meant)
    return meant.astimezone(UTC)


def require_on_the_clock(moment: datetime) -> None:
    """Refuses a time in the hour that is skipped when summer time begins."""
    before, after = (moment.replace(fold=fold).utcoffset() or timedelta() for fold in (0, 1))
    if before < after:
        said = {
            "time": f"{moment:%H:%M}",
            "day": format_date(moment, "j F Y"),
            "zone": moment.tzinfo,
        }
        raise Refusal(
            _("There is no %(time)s on %(day)s in %(zone)s, as the clocks go forward then.") % said,
            "no-such-day",
        )


def read_date(text: str, zone: ZoneInfo, now: datetime, usual: time) -> datetime:
    """Also takes "5 March", "5/3 20:00" and a day with no time. It may be past."""
    words = " ".join(_FILLER.sub(" ", text.lower().replace(",", " ")).split())
    if span := _span(words):
        return now + span
    today = now.astimezone(zone).date()
    day, rest = _calendar_day(words, today)
    if day:
        rest = " ".join(word for word in rest.split() if word not in _weekdays())
    if words and not _CLOCK.search(rest):
        rest += " 20:00" if rest in _EVENING else f" {usual:%H:%M}"
    try:
        return read(f"{day or ''} {rest}".strip(), zone.key, now)
    except Refusal as refusal:
        if refusal.code == "no-such-day":
            raise
        raise Refusal(_("I can't read %s as a date.") % quoted(text), "bad-date") from None


def _calendar_day(words: str, today: date) -> tuple[date | None, str]:
    """The day that the words give by its number, and the other words."""
    months = _months()
    named = f"(?P<month>{'|'.join(map(re.escape, months))})"
    number, year = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|ste|de|e)?", r"(?P<year>20[0-9]{2})"
    forms = (
        rf"{year}-(?P<month>[0-9]{{1,2}})-{number}",
        rf"{number} ?{named}(?: {year})?",
        rf"{named} {number}(?: {year})?",
        rf"{number}[/-](?P<month>[0-9]{{1,2}})(?:[/-]{year})?",
        rf"{number}\.(?P<month>[0-9]{{1,2}})\.{year}",
    )
    found = next(filter(None, (re.search(rf"(?<!\S){each}(?!\S)", words) for each in forms)), None)
    if found is None:
        return None, words
    day, month = int(found["day"]), months.get(found["month"]) or int(found["month"])
    if month > 12 >= day and "/" in found[0]:
        day, month = month, day
    # Without a year, a day that has just gone by is a slip, not one for next year.
    years = [int(found["year"])] if found["year"] else range(today.year - 1, today.year + 2)
    for each in years:
        with suppress(ValueError):
            if (on := date(each, month, day)) > today - _JUST_GONE or found["year"]:
                return on, words.replace(found[0], " ", 1)
    raise Refusal(_("The calendar has no day %s.") % quoted(found[0]), "no-such-day")


def _months() -> dict[str, int]:
    names = {}
    for language in languages.spoken():
        with translation.override(language):
            for number, name in (*MONTHS.items(), *MONTHS_3.items(), *MONTHS_AP.items()):
                spelt = str(name).lower().rstrip(".")
                names[spelt] = names[spelt.translate(_UNACCENTED)] = number
    return names


def _either_half(clock: time, typed: str) -> list[time]:
    """What a bare hour can mean: "8" is morning or evening, "3" afternoon, and "03" night."""
    if clock.hour >= 12 or typed.startswith("0"):
        return [clock]
    return [time(hour) for hour in (clock.hour, clock.hour + 12) if hour >= _NIGHT_ENDS]


def _span(text: str) -> timedelta | None:
    found = _SPAN.fullmatch(text)
    for unit, minutes in _MINUTES.items():
        # By itself, "20h" is a time of day.
        if found and re.fullmatch(unit, found[3]) and (found[1] or minutes != 60):
            return timedelta(minutes=int(found[2]) * minutes)
    return None


def _clock(found: re.Match[str], *, evening: bool) -> time | None:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour > 23 or minute > 59 or (half and not 1 <= hour <= 12):
        return None
    if half or (evening and 0 < hour < 12):
        hour = hour % 12 + (0 if half == "a" else 12)
    return time(hour, minute)


def _day(words: str, today: date) -> date | None:
    if words in _DAYS:
        return today + timedelta(days=_DAYS[words])
    if (weekday := _weekdays().get(words)) is not None:
        return today + timedelta(days=(weekday - today.weekday()) % 7)
    try:
        return date.fromisoformat(words) if words.startswith("2") else None
    except ValueError:
        return None


def _weekdays() -> dict[str, int]:
    names = {}
    for language in languages.spoken():
        with translation.override(language):
            for number, name in (*WEEKDAYS.items(), *WEEKDAYS_ABBR.items()):
                names[str(name).lower()] = number
    return names
