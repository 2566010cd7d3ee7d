"""Reads the people on a roster. Whatever is in doubt refuses the whole file."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal, quoted
from games.leagues.sheets import cells
from games.leagues.sheets.columns import Column, in_use, refuse_doubts
from games.leagues.sheets.files import BadFile, Row, fault
from games.leagues.sheets.headers import NAME_PARTS, Role, likeness
from games.leagues.sheets.sheet import Sheet, passed_over, second_header
from games.players.spelling import words

LONGEST_NAME = 128
SHORTEST_USERNAME = 4


@dataclass(frozen=True)
class Entrant:
    row: int
    name: str
    username: str
    division: int | None


@dataclass(frozen=True)
class Roster:
    entrants: list[Entrant]
    remarks: list[str]  # on whatever is not an entrant


def read_roster(sheet: Sheet, columns: list[Column]) -> Roster:
    if sheet.rows:
        refuse_doubts(sheet, columns)
    reader, entrants, remarks = _Reader(columns), [], list(sheet.remarks)
    for row in sheet.rows:
        if entrant := reader.entrant(row):
            entrants.append(entrant)
        else:
            remarks.append(passed_over(row))
    if not entrants:
        raise BadFile(_("There are no players in the file. List them below the header."))
    _refuse_headings(entrants, sheet)
    _refuse_doubles(entrants)
    return Roster(entrants, remarks)


class _Reader:
    def __init__(self, columns: list[Column]) -> None:
        self._used = in_use(columns)
        self._left = [column for column in columns if column.role == Role.NONE]
        usernames = self._used.get(Role.USERNAME)
        self._marks_usual = bool(usernames and usernames.mostly(cells.marked_username))

    def entrant(self, row: Row) -> Entrant | None:
        """None for a total, a ruled line, or a numbered row that nobody has filled in."""
        said = {role: row.cell(column.index) for role, column in self._used.items()}
        if any(map(cells.SPREADSHEET_ERROR.fullmatch, said.values())):
            raise fault(row.number, _("a formula has no result. Type the value in its place."))
        if likeness(Row(row.number, list(said.values())))[0] > 1:
            raise second_header(row)
        name = " ".join(said[part] for part in NAME_PARTS if any(words(said.get(part, ""))))
        name = name or said.get(Role.NAME, "")
        if cells.FURNITURE.fullmatch(name or row.filled[0]) and not any(
            map(cells.marked_username, row.cells)
        ):
            return None
        username = self._username(row, said.get(Role.USERNAME, ""), name)
        if Role.USERNAME not in self._used and cells.marked_username(name):
            name = username = cells.username(name)
        division = _division(row, said.get(Role.DIVISION, ""))
        if not name and not username:
            self._refuse_nameless(row, division)
            return None
        if any(column.index in row.struck for column in self._used.values()):
            cause = _("it is hidden or struck through. Delete the row, or show it like the others.")
            raise fault(row.number, cause)
        _check_name(row, name, vouched_for=bool(username or division))
        unnamed = username and re.fullmatch(r"[-–—?]*|n/a|tb[acd]", name, re.IGNORECASE)
        return Entrant(row.number, username if unnamed else name, username, division)

    def _username(self, row: Row, cell: str, name: str) -> str:
        if cells.says_nothing(cell):
            return ""
        username = cells.username(cell)
        # Among usernames with an @, a plain word that is nothing like the name is a remark.
        remark = (
            self._marks_usual
            and cell.isalpha()
            and not any(word[:3] in cell.lower() for word in words(name) if len(word) > 2)
        )
        if remark or len(username) < SHORTEST_USERNAME - cells.marked_username(cell):
            raise fault(
                row.number,
                _("%s is not a Telegram username. Write it like @ann_lee, or leave the cell empty.")
                % quoted(cell),
            )
        return username

    def _refuse_nameless(self, row: Row, division: int | None) -> None:
        if division:
            raise fault(row.number, _("there is a division, but no name or username."))
        for column in self._left:
            cell = row.cell(column.index)
            # A sheet made ready for more players has numbers and empty tick boxes.
            if not re.fullmatch(r"[\d.]{0,6}|false|faux|onwaar", cell, re.IGNORECASE):
                cause = _("there is no name or username, but the column %(column)s has %(text)s.")
                raise fault(row.number, cause % {"column": column, "text": quoted(cell)})


def _check_name(row: Row, name: str, *, vouched_for: bool) -> None:
    if len(name) > LONGEST_NAME:
        raise fault(
            row.number,
            # Translators: It follows "Row 3: ", as do the others that begin with a small letter.
            ngettext(
                "the name is longer than %d character.",
                "the name is longer than %d characters.",
                LONGEST_NAME,
            )
            % LONGEST_NAME,
        )
    if re.search(r"[\s,;(](@\w|(https://)?t\.me/)", name):
        raise fault(row.number, _("a name and a username share a cell. Give each a column."))
    if cells.GARBLED.search(name):
        cause = _("%s looks garbled. Type it again, or say which encoding the file has.")
        raise fault(row.number, cause % quoted(name))
    if not vouched_for and not cells.like_a_name(name):
        raise _no_person(row.number, name)


def _no_person(row: int, name: str) -> Refusal:
    cause = _(
        "%s may be a heading or a note. Remove it, or give that player a username or a division."
    )
    return fault(row, cause % quoted(name))


def _division(row: Row, cell: str) -> int | None:
    if cells.says_nothing(cell):
        return None
    if found := cells.DIVISION.fullmatch(cell):
        return int(found[1])
    raise fault(
        row.number, _("%s is not a division. Number them from 1, the highest.") % quoted(cell)
    )


def _refuse_headings(entrants: list[Entrant], sheet: Sheet) -> None:
    """In any language, headings and notes stand alone in their rows, and are set off somehow."""
    filled = {row.number: len(row.filled) for row in [sheet.header, *sheet.rows]}
    alone = [each for each in entrants if not each.username and filled[each.row] == 1]
    # One weekday may be somebody's name.
    days = [each for each in alone if cells.WEEKDAY.fullmatch(" ".join(words(each.name)))]
    if len(days) > 1:
        raise _no_person(days[0].row, days[0].name)
    if (last := entrants[-1]) in alone and cells.small_words(last.name):
        raise _no_person(last.row, last.name)
    if 2 * sum(each.name.isupper() for each in entrants) <= len(entrants):
        for each in alone:
            if each.name.isupper() and any(len(word) > 4 for word in words(each.name)):
                raise _no_person(each.row, each.name)
    if 2 * sum(row.number - 1 not in filled for row in sheet.rows) < len(sheet.rows):
        odd = [each for each in alone if not any(map(str.isupper, each.name[1:]))]
        # One blank row can be anywhere, but sections begin at the top, and a note comes last.
        sections = entrants[0] in odd
        for each in odd:
            if (
                each.row - 1 not in filled
                and (sections or each is last)
                and each is not entrants[0]
            ):
                raise _no_person(each.row, each.name)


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
            raise fault(entrant.row, cause % {"who": quoted(known_as), "first": first})
