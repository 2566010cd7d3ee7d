"""Dates, lists and numbers as the active language writes them. The forms are Unicode's (CLDR)."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal
from django.utils.translation import get_language
from django.utils.translation import gettext as _

# As our texts are: the day before its month, and no comma before "and".
_ENGLISH = "en-GB"


@cache
def of(language: str | None) -> Locale:
    try:
        return Locale.parse(language if language and language != "en" else _ENGLISH, sep="-")
    except (UnknownLocaleError, ValueError):
        return Locale.parse(_ENGLISH, sep="-")


def day(on: date, parts: str = "yMMMd") -> str:
    """`parts` says what to give, not in which order: y, MMM or MMMM, E for the weekday, and d."""
    return format_skeleton(parts, date(on.year, on.month, on.day), locale=of(get_language()))


def moment(at: datetime, parts: str = "yMMMd") -> str:
    """The day and the time, by the clock that `at` is in."""
    return f"{day(at, parts)}{' ' if parts == 'E' else ', '}{at:%H:%M}"


def zoned(at: datetime, parts: str = "yMMMd") -> str:
    return f"{moment(at, parts)} {at:%Z}"


def listed(parts: Sequence[str]) -> str:
    return format_list(parts, locale=of(get_language()))


def number(value: float) -> str:
    """To two decimals at most."""
    return format_decimal(value, "0.##", locale=of(get_language()))


def labelled(label: object, text: object) -> str:
    # Translators: A name or a heading, and what belongs to it: "Ann: played R7".
    return _("%(label)s: %(text)s") % {"label": label, "text": text}


def did() -> str:
    # Translators: A name, and what they did: "Ann played R7". Use a colon if that is no sentence.
    return _("%(name)s %(deeds)s")


def country(code: str) -> str | None:
    found: str | None = of(get_language()).territories.get(code)
    return found


def capitalised(text: object) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone, as German nouns need."""
    return str(text)[:1].upper() + str(text)[1:]
