"""Reads the people on a roster. Whatever is ambiguous refuses the whole file."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.leagues.sheets import files
from games.leagues.sheets.files import Row
from games.leagues.sheets.headers import Column, columns_of, find_header, likeness
from games.refusal import Refusal, quoted

LONGEST_NAME = 128
USERNAME = re.compile(
    r"(?P<mark>@ ?|(?:https?://)?(?:www\.)?(?:t|telegram)\.me/@?)?"
    r"(?P<username>[a-z][a-z0-9_]{2,31})(?(mark)/?(?:\?\S*)?)",
    re.IGNORECASE | re.ASCII,
)
DIVISION = re.compile(r"(?:div(?:ision)?\.? ?)?0*([1-9][0-9]{0,2})(?:[.,]0+)?", re.IGNORECASE)
NOTHING = {"", "-", "–", "—", "n/a", "none", "null"}
# A total or a ruled line, where a name would be.
FURNITURE = re.compile(r"(grand |sub)?totals?\b[ :=\d]*(players)?|[-=_*`~]{3,}", re.IGNORECASE)
SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")


@dataclass(frozen=True)
class Entrant:
    row: int
    name: str
    username: str
    division: int | None


def read_roster(content: bytes) -> list[Entrant]:
    """Reads CSV or xlsx. Rows are numbered as a spreadsheet shows them."""
    workbook = files.is_workbook(content)
    rows = _roster_sheet(content) if workbook else _text_rows(content)
    if header := find_header(rows):
        columns = columns_of(header)
        for row in rows[: rows.index(header)]:
            if likeness(row) > 1:
                raise _second_header(header)
        # Lists pasted together repeat their header.
        headings = _folded(header)
        rows = [row for row in rows if row.number > header.number and _folded(row) != headings]
        if not workbook:
            _refuse_overflow(rows, header)
    elif _only_usernames(rows):
        columns = {Column.USERNAME: 0}
    else:
        raise Refusal(
            _("I found no header. Put a row above the players that says “name” and “username”.")
        )
    if len(rows) > files.MAX_ROWS:
        raise files.too_many_rows()
    entrants = [entrant for row in rows if (entrant := _entrant(row, columns))]
    if not entrants:
        raise Refusal(_("There are no players in the file. List them below the header."))
    _refuse_doubles(entrants)
    return entrants


def _roster_sheet(content: bytes) -> list[Row]:
    sheets = files.workbook_sheets(content)
    rosters = {
        title: rows
        for title, rows in sheets.items()
        if _only_usernames(rows) or find_header(rows) not in (None, *rows[-1:])
    }
    if len(rosters) > 1:
        one, other, *_more = map(quoted, rosters)
        raise Refusal(
            _("The sheets %(one)s and %(other)s both hold a roster. Keep only one.")
            % {"one": one, "other": other}
        )
    return max((rosters or sheets).values(), key=len, default=[])


def _text_rows(content: bytes) -> list[Row]:
    text = files.decode(content)

    def fit(delimiter: str) -> tuple[int, int]:
        top = files.text_top(text, delimiter)
        header = find_header(top)
        return (likeness(header), len(header.cells)) if header else (0, _only_usernames(top))

    # The delimiter is the one that makes a header. A single column falls to the tab, which
    # leaves "Smith, Ann" whole.
    return files.text_rows(text, max("\t,;|", key=fit))


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells if cell]


def _marked_username(cell: str) -> bool:
    found = USERNAME.fullmatch(cell)
    return bool(found and found["mark"])


def _only_usernames(rows: list[Row]) -> bool:
    """A bare list of @names or links needs no header to be understood."""
    return bool(rows) and all(
        _marked_username(row.cells[0]) and not any(row.cells[1:]) for row in rows
    )


def _refuse_overflow(rows: list[Row], header: Row) -> None:
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            raise _fault(
                row.number,
                _("there are more cells than headings. Put quotes around a name with a comma."),
            )


def _entrant(row: Row, columns: dict[Column, int]) -> Entrant | None:
    cells = {column: row.cells[at] for column, at in columns.items() if at < len(row.cells)}
    for cell in cells.values():
        if SPREADSHEET_ERROR.fullmatch(cell):
            raise _fault(row.number, _("a formula has no result. Type the value in its place."))
    if likeness(Row(row.number, list(cells.values()))) > 1:
        raise _second_header(row)
    parts = (Column.NAME, Column.FIRST_NAME, Column.LAST_NAME)
    name = " ".join(cells[part] for part in parts if cells.get(part))
    username = _username(row, cells.get(Column.USERNAME, ""))
    if not username and FURNITURE.fullmatch(name):
        return None
    if Column.USERNAME not in columns:
        if _marked_username(name):
            name, username = "", _username(row, name)
        elif re.search(r"[,;] ?@\w", name):
            raise _fault(row.number, _("a name and a username share a cell. Give each a column."))
    division = _division(row, cells.get(Column.DIVISION, ""))
    if not name and not username:
        if division:
            raise _fault(row.number, _("there is a division, but no name or username."))
        return None
    if len(name) > LONGEST_NAME:
        raise _fault(row.number, _("the name is longer than %d characters.") % LONGEST_NAME)
    return Entrant(row.number, name or username, username, division)


def _username(row: Row, cell: str) -> str:
    if cell.casefold() in NOTHING:
        return ""
    if found := USERNAME.fullmatch(cell):
        return found["username"]
    raise _fault(
        row.number,
        _("%s is not a Telegram username. Write it like @ann_lee, or leave the cell empty.")
        % quoted(cell),
    )


def _division(row: Row, cell: str) -> int | None:
    if cell.casefold() in NOTHING:
        return None
    if found := DIVISION.fullmatch(cell):
        return int(found[1])
    raise _fault(
        row.number, _("%s is not a division. Number them from 1, the highest.") % quoted(cell)
    )


def _refuse_doubles(entrants: list[Entrant]) -> None:
    first_row: dict[tuple[bool, str], int] = {}
    for entrant in entrants:
        known_as = entrant.username or entrant.name
        first = first_row.setdefault((bool(entrant.username), known_as.casefold()), entrant.row)
        if first != entrant.row:
            cause = (
                _("the username %(who)s is also in row %(first)d. Remove one of them.")
                if entrant.username
                else _("%(who)s is also in row %(first)d. Remove one, or add their usernames.")
            )
            raise _fault(entrant.row, cause % {"who": quoted(known_as), "first": first})


def _second_header(row: Row) -> Refusal:
    return _fault(row.number, _("this is a second, different header. Keep one list to a file."))


def _fault(row: int, cause: str) -> Refusal:
    return Refusal(_("Row %(row)d: %(cause)s") % {"row": row, "cause": cause})
