"""The names of months and weekdays in every language, as `spelling.fold` leaves them."""

from collections.abc import Mapping
from functools import cache

from django.utils import dates, translation

from games.common import locales
from games.players import languages, typed_words
from games.players.spelling import fold

Names = dict[str, int]


def months() -> Names:
    return _all(translation.get_language())[0]


def weekdays() -> Names:
    """Monday is 0."""
    return _all(translation.get_language())[1]


@cache
def _all(reader: str | None) -> tuple[Names, Names]:
    """Where languages disagree the reader's counts, and then English."""
    months: Names = {}
    weekdays = typed_words.meanings(typed_words.WEEKDAYS)
    for language in sorted(languages.spoken(), key=lambda each: (each == reader, each == "en")):
        its_months, its_weekdays = in_language(language)
        months |= its_months
        weekdays |= its_weekdays
    return months, weekdays


def in_language(language: str) -> tuple[Names, Names]:
    """Those that we write, and Django's, which are often shorter."""
    locale = locales.of(language)
    forms = [(use, width) for use in ("format", "stand-alone") for width in ("wide", "abbreviated")]
    months = [dates.MONTHS, dates.MONTHS_3, dates.MONTHS_AP]
    weekdays = [dates.WEEKDAYS, dates.WEEKDAYS_ABBR]
    with translation.override(language):
        return (
            _folded(*months, *(locale.months[use][width] for use, width in forms)),
            _folded(*weekdays, *(locale.days[use][width] for use, width in forms)),
        )


def _folded(*tables: Mapping[int, object]) -> Names:
    return {fold(str(name)).rstrip("."): n for table in tables for n, name in table.items()}
