"""Finds the table in a file: its sheet or its delimiter, and its header."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.common.refusal import Refusal, quoted
from games.leagues.sheets import files
from games.leagues.sheets.cells import marked_username
from games.leagues.sheets.files import BadFile, Row, fault
from games.leagues.sheets.headers import find_header, likeness


@dataclass(frozen=True)
class Sheet:
    """Rows are numbered as a spreadsheet shows them."""

    header: Row
    rows: list[Row]
    remarks: list[str]  # on what else the file holds


def read_sheet(content: bytes, encoding: str = "") -> Sheet:
    """Reads CSV or xlsx."""
    workbook = files.is_workbook(content)
    rows, remarks = _roster_sheet(content) if workbook else (_text_rows(content, encoding), [])
    header = Row(0, ["username"]) if _only_usernames(rows) else _header(rows)
    for row in rows:
        if row.number < header.number:
            if likeness(row)[0] > 1:
                raise second_header(header)
            if any(map(marked_username, row.cells)):
                raise fault(
                    row.number, _("someone is listed above the header. Move them below it.")
                )
            remarks.append(passed_over(row))
    # Lists pasted together repeat their header.
    headings = _folded(header)
    rows = [row for row in rows if row.number > header.number and _folded(row) != headings]
    if len(rows) > files.MAX_ROWS:
        raise files.too_many_rows()
    for row in () if workbook else rows:
        if any(row.cells[len(header.cells) :]):
            raise fault(
                row.number,
                _("there are more cells than headings. Put quotes around a name with a comma."),
            )
    return Sheet(header, rows, remarks)


def passed_over(row: Row) -> str:
    return _("Row %(row)d is passed over: %(text)s") % {
        "row": row.number,
        "text": quoted(" ".join(row.filled)),
    }


def second_header(row: Row) -> Refusal:
    return fault(row.number, _("this is a second, different header. Keep one list to a file."))


def _header(rows: list[Row]) -> Row:
    """In words that we do not know, it is the first of the fullest rows, if that is no person."""
    header = find_header(rows) or _fullest(rows)
    if header is None or (not likeness(header)[0] and any(map(marked_username, header.cells))):
        raise BadFile(
            _("I found no header. Put a row above the players that says “name” and “username”.")
        )
    return header


def _fullest(rows: list[Row]) -> Row | None:
    return max(rows[: files.HEADER_ROWS], key=lambda row: len(row.filled), default=None)


def _roster_sheet(content: bytes) -> tuple[list[Row], list[str]]:
    sheets = {title: rows for title, rows in files.workbook_sheets(content).items() if rows}
    rosters = [
        title
        for title, rows in sheets.items()
        if any(marked_username(cell) for row in rows[1:] for cell in row.cells)
        or _only_usernames(rows)
        or find_header(rows) not in (None, rows[-1])
    ]
    if len(rosters) > 1:
        one, other, *_more = map(quoted, rosters)
        raise BadFile(
            _("The sheets %(one)s and %(other)s both hold a roster. Keep only one.")
            % {"one": one, "other": other}
        )
    chosen = max(rosters or sheets, key=lambda title: len(sheets[title]), default="")
    others = [_("The sheet %s is passed over.") % quoted(each) for each in sheets if each != chosen]
    return sheets.get(chosen, []), others


def _text_rows(content: bytes, encoding: str) -> list[Row]:
    text = files.decode(content, encoding)

    def fit(delimiter: str) -> tuple[int, int]:
        top = files.text_top(text, delimiter)
        if header := find_header(top):
            return sum(likeness(header)), len(header.cells)
        fullest = _fullest(top)
        return 0, len(fullest.filled) + _only_usernames(top) if fullest else 0

    # The delimiter is the one that makes a header. A single column falls to the tab, which
    # leaves "Smith, Ann" whole.
    return files.text_rows(text, max("\t,;|", key=fit))


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.filled]


def _only_usernames(rows: list[Row]) -> bool:
    """A bare list of @names or links needs no header to be understood."""
    return bool(rows) and all(
        marked_username(row.cells[0]) and not any(row.cells[1:]) for row in rows
    )
