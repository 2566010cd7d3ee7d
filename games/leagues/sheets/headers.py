"""Finds the header of a roster, and what its columns hold."""

import re
from enum import Enum, auto

from django.utils.translation import gettext as _

from games.leagues.sheets.files import COLUMNS, HEADER_ROWS, Row
from games.refusal import Refusal, quoted


class Column(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    USERNAME = auto()
    DIVISION = auto()


# Matched against a heading's letters alone, in lower case.
HEADINGS = {
    Column.NAME: r"(full|player|players|display)?names?|players?",
    Column.FIRST_NAME: r"(first|given|fore)name",
    Column.LAST_NAME: r"(last|family|sur)name",
    Column.USERNAME: r"(telegram|tg)?(username|handle)s?|telegram(name|user|link|account)?",
    Column.DIVISION: r"division|div",
}


def column_of(heading: str) -> Column | None:
    # A remark in brackets, as in "Division (optional)", is no part of the heading.
    letters = re.sub(r"\([^()]*\)|[\s_.:*@-]", "", heading[:80].casefold())
    return next((each for each, form in HEADINGS.items() if re.fullmatch(form, letters)), None)


def likeness(row: Row) -> int:
    """How much a row looks like a header: 0 unless some column of it would name the players."""
    found = {column_of(cell) for cell in row.cells[:COLUMNS] if cell} - {None}
    return len(found) if found - {Column.DIVISION} else 0


def find_header(rows: list[Row]) -> Row | None:
    top = rows[:HEADER_ROWS]
    header = max(top, key=likeness, default=None)
    if header is None or not likeness(header):
        return None
    # A title such as "Players" looks like a header itself, but has the real one below it.
    below = next((row for row in top if row.number > header.number), None)
    if below and likeness(below) and sum(map(bool, header.cells)) == 1:
        return below
    return header


def columns_of(header: Row) -> dict[Column, int]:
    found: dict[Column, int] = {}
    for index, heading in enumerate(header.cells):
        if column := column_of(heading):
            for other in found:
                if _rivals(column, other):
                    raise Refusal(
                        _(
                            "Row %(row)d: the columns %(one)s and %(other)s could hold the same "
                            "thing. Remove or rename one."
                        )
                        % {
                            "row": header.number,
                            "one": quoted(header.cells[found[other]]),
                            "other": quoted(heading),
                        }
                    )
            found[column] = index
    return found


def _rivals(one: Column, other: Column) -> bool:
    # Beside "first name", a column "name" may be the whole name or only the surname.
    return one == other or {one, other} in (
        {Column.NAME, Column.FIRST_NAME},
        {Column.NAME, Column.LAST_NAME},
    )
