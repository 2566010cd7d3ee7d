"""Reading a time that someone proposes, in any of our languages."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from games.common import locales
from games.common.refusal import Refusal, quoted
from games.players import calendar_names, typed_words
from games.players.spelling import fold
from games.players.typed_words import any_of, meanings

_NIGHT_ENDS = 7
_FILLER = re.compile(rf"(?<!\S){any_of(typed_words.IN_A_DATE)}(?!\S)")


def _without_fillers(text: str) -> str:
    return " ".join(_FILLER.sub(" ", re.sub(r"\.?,", " ", text)).split())


_PARTS = meanings(typed_words.PARTS_OF_THE_DAY)
_PART = re.compile(rf"(?<!\S){any_of(_PARTS)}(?![^\s,])")
# The hours that each can mean, from the day's own midnight: "tonight at 1" is tomorrow.
_HOURS_OF = {
    "morning": range(12),
    "afternoon": range(12, 22),
    "evening": range(15, 25),
    "night": range(18, 30),
}
_LENGTHS = meanings(typed_words.LENGTHS)
_LENGTH = re.compile(rf"{any_of(typed_words.IN)} ({any_of(_LENGTHS)})")
_DAYS = {_without_fillers(word): day for word, day in meanings(typed_words.DAYS_AHEAD).items()}
_MINUTES = meanings({1: typed_words.MINUTES, 60: typed_words.HOURS, 24 * 60: typed_words.DAYS})
_SPAN = re.compile(rf"({any_of(typed_words.IN)} |\+)?([0-9]{{1,4}}) ?([^\W\d]+)")
_O_CLOCK = any_of(typed_words.O_CLOCK)
_CLOCK = re.compile(
    rf"(?<![\w:.-])(?:{any_of(typed_words.AT)} ){{0,2}}([0-9]{{1,2}})"
    rf"(?:(?:[:.]|{_O_CLOCK})?([0-9]{{2}}))?(?: ?{_O_CLOCK})?(?: ?([ap])\.?m\.?)?(?![\w:.-])"
)
_DAY_NUMBER = rf"(?P<day>[0-9]{{1,2}})(?:-?{any_of(typed_words.ORDINAL_ENDINGS)}|\.)?"
_JUST_GONE = timedelta(days=60)


def read(text: str, zone: str, now: datetime) -> datetime:
    """Takes "20:30", "8pm", "tomorrow 9:00", "friday 20h" and "in 15 min". It may be past."""
    words = fold(text)
    if span := _span(words):
        return now + span
    part, words = _part_of_the_day(words)
    found, today = _CLOCK.search(words), now.astimezone(ZoneInfo(zone or "UTC")).date()
    rest = _without_fillers(_CLOCK.sub(" ", words, count=1))
    clock, day = _clock(found, part) if found else None, _day(rest, today)
    past_midnight = clock is not None and bool(part) and clock.hour not in _HOURS_OF[part]
    # People differ on which day "friday night at 1" is.
    if found is None or clock is None or day is None or (past_midnight and day != today):
        raise Refusal(_("I can't read %s as a time.") % quoted(text), "bad-time")
    if not zone:
        raise Refusal(_("I don't know your time zone yet."), "unknown-zone")
    clocks, days = [clock], [day]
    if past_midnight:
        days.append(day + timedelta(days=1))
    elif not (found[2] or found[3] or part):
        clocks = _either_half(clock, found[1])
        days += [] if rest else [day + timedelta(days=1)]
    if rest in calendar_names.weekdays():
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
            "day": locales.day(moment, "yMMMMd"),
            "zone": moment.tzinfo,
        }
        raise Refusal(
            _("There is no %(time)s on %(day)s in %(zone)s, as the clocks go forward then.") % said,
            "no-such-day",
        )


def read_date(text: str, zone: ZoneInfo, now: datetime, usual: time) -> datetime:
    """Also takes "5 March", "5/3 20:00" and a day with no time. It may be past."""
    if span := _span(fold(text)) or _span(_without_fillers(fold(text))):
        return now + span
    part, words = _part_of_the_day(fold(text))
    day, rest = _calendar_day(_without_fillers(words), now.astimezone(zone).date())
    if day:
        rest = " ".join(word for word in rest.split() if word not in calendar_names.weekdays())
    if (day or rest or part) and not _CLOCK.search(rest):
        rest += {"": f" {usual:%H:%M}", "evening": " 20:00", "night": " 20:00"}.get(part, "")
    try:
        return read(f"{day or ''} {rest} {part}".strip(), zone.key, now)
    except Refusal as refusal:
        if refusal.code == "no-such-day":
            raise
        raise Refusal(_("I can't read %s as a date.") % quoted(text), "bad-date") from None


def _calendar_day(words: str, today: date) -> tuple[date | None, str]:
    """The day that the words give by its number, and the other words."""
    months = calendar_names.months()
    named = f"(?P<month>{any_of(months)})\\.?"
    number, year = _DAY_NUMBER, r"(?P<year>20[0-9]{2})"
    forms = (
        rf"{year}-(?P<month>[0-9]{{1,2}})-{number}",
        rf"{number} ?{named}(?: {year})?",
        rf"{named} {number}(?: {year})?",
        rf"{number}[/-](?P<month>[0-9]{{1,2}})(?:[/-]{year})?",
        rf"{number}\.(?P<month>[0-9]{{1,2}})\.{year}",
        # Without a time after it, "20.10" is one.
        rf"{number}\.(?P<month>0?[1-9]|1[0-2])\.?(?= .*[0-9])(?:{year})?",
    )
    # As in "dia 5 de março". It is no filler, or "dia 5" would be five o'clock.
    start = rf"(?<!\S)(?:{any_of(typed_words.DAYS)} )?"
    found = next(filter(None, (re.search(rf"{start}{each}(?!\S)", words) for each in forms)), None)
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


def _part_of_the_day(words: str) -> tuple[str, str]:
    """Its English name, if there is one, and the other words."""
    found = _PART.search(words)
    return (_PARTS[found[0]], _PART.sub(" ", words, count=1)) if found else ("", words)


def _either_half(clock: time, typed: str) -> list[time]:
    """What a bare hour can mean: "8" is morning or evening, "3" afternoon, and "03" night."""
    if clock.hour >= 12 or typed.startswith("0"):
        return [clock]
    return [time(hour) for hour in (clock.hour, clock.hour + 12) if hour >= _NIGHT_ENDS]


def _span(text: str) -> timedelta | None:
    if found := _LENGTH.fullmatch(text):
        return timedelta(minutes=_LENGTHS[found[1]])
    found = _SPAN.fullmatch(text)
    minutes = _MINUTES.get(found[3]) if found else None
    # By itself, "20h" is a time of day.
    if found and minutes and (found[1] or minutes != 60):
        return timedelta(minutes=int(found[2]) * minutes)
    return None


def _clock(found: re.Match[str], part: str) -> time | None:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour > 23 or minute > 59 or (half and not 1 <= hour <= 12):
        return None
    if half:
        hour = hour % 12 + (0 if half == "a" else 12)
    if not part:
        return time(hour, minute)
    around = 24 if half or hour > 12 else 12
    meant = [each % 24 for each in _HOURS_OF[part] if (each - hour) % around == 0]
    return time(meant[0], minute) if meant else None


def _day(words: str, today: date) -> date | None:
    if not words or words in _DAYS:
        return today + timedelta(days=_DAYS.get(words, 0))
    if (weekday := calendar_names.weekdays().get(words)) is not None:
        return today + timedelta(days=(weekday - today.weekday()) % 7)
    try:
        return date.fromisoformat(words) if words.startswith("2") else None
    except ValueError:
        return None
