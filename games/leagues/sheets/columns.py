"""Which column holds what. Headings propose, and the cells can raise a doubt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from games.common.refusal import quoted
from games.leagues.sheets import cells
from games.leagues.sheets.files import COLUMNS, BadFile, fault
from games.leagues.sheets.headers import NAME_PARTS, Role, meaning
from games.leagues.sheets.sheet import Sheet
from games.players.spelling import words

SAMPLE = 200  # cells by which a column is judged
HIGHEST_LIKELY_DIVISION = 9


@dataclass
class Column:
    index: int
    heading: str
    sample: list[str]
    role: Role = Role.NONE
    # Whether the organiser, or the heading itself, has said what it holds or that it is no matter.
    settled: bool = False
    doubted: Role | None = None  # what it may hold, if it is not settled

    @property
    def letter(self) -> str:
        return get_column_letter(self.index + 1)

    @property
    def varied(self) -> bool:
        return 2 * len(set(self.sample)) > len(self.sample)

    def __str__(self) -> str:
        return f"{self.letter} {quoted(self.heading)}" if self.heading else self.letter

    def mostly(self, test: Callable[[str], object]) -> bool:
        said = [cell for cell in self.sample if not cells.says_nothing(cell)]
        return 2 * sum(bool(test(cell)) for cell in said) >= len(said) > 0


def columns_of(sheet: Sheet, chosen: Mapping[int, Role]) -> list[Column]:
    """The columns with anything in them or above them. `chosen` overrules their headings."""
    columns = []
    for index in range(min(COLUMNS, max(len(row.cells) for row in [sheet.header, *sheet.rows]))):
        filled = [cell for row in sheet.rows if (cell := row.cell(index))]
        if filled or sheet.header.cell(index):
            columns.append(Column(index, sheet.header.cell(index), filled[:SAMPLE]))
    for column in columns:
        if column.index in chosen:
            column.role, column.settled = chosen[column.index], True
    taken = {column.role for column in columns}
    proposed = [(column, meaning(column.heading)) for column in columns if not column.settled]
    for column, (role, exact) in proposed:
        if role and (exact or role == Role.NONE) and column.sample:
            column.role, column.settled = Role.NONE if role in taken else role, True
    # A heading that only mentions a role has it if no other column does.
    taken = {column.role for column in columns}
    if taken >= {Role.FIRST_NAME, Role.LAST_NAME}:
        taken.add(Role.NAME)
    for column, (role, _exact) in proposed:
        fits = _CELLS.get(role, bool)
        if role and role not in taken and not column.settled and column.mostly(fits):
            column.role, column.settled = role, True
    _share_the_name(sheet, columns)
    used = in_use(columns)
    for column in columns:
        column.doubted = None if column.settled else _may_hold(column, used)
    return columns


def in_use(columns: list[Column]) -> dict[Role, Column]:
    return {column.role: column for column in columns if column.role != Role.NONE}


def _like_a_username(cell: str) -> bool:
    return cells.marked_username(cell) or len(cells.username(cell)) > 4


_CELLS: dict[Role | None, Callable[[str], object]] = {
    Role.USERNAME: _like_a_username,
    Role.DIVISION: cells.DIVISION.fullmatch,
}


def _share_the_name(sheet: Sheet, columns: list[Column]) -> None:
    """Beside a first or a last name, "name" is the whole name or else the other part."""
    by_role = in_use(columns)
    name = by_role.get(Role.NAME)
    parts = [by_role[role] for role in NAME_PARTS[1:] if role in by_role]
    if not (name and parts):
        return
    repeats = {
        set(words(row.cell(part.index))) <= set(words(row.cell(name.index)))
        for row in sheet.rows
        for part in parts
        if row.cell(part.index)
    }
    missing = {Role.FIRST_NAME, Role.LAST_NAME} - by_role.keys()
    if repeats == {True}:
        for part in parts:
            part.role = Role.NONE
    elif repeats == {False} and len(missing) == 1:
        name.role = missing.pop()


def refuse_doubts(sheet: Sheet, columns: list[Column]) -> None:
    used = [column for column in columns if column.role != Role.NONE]
    for one, other in combinations(used, 2):
        roles = {one.role, other.role}
        if len(roles) == 1 or (Role.NAME in roles and roles <= set(NAME_PARTS)):
            rivals = _(
                "the columns %(one)s and %(other)s could hold the same thing. Leave one out."
            )
            raise fault(sheet.header.number, rivals % {"one": one, "other": other})
    if all(column.role == Role.DIVISION for column in used):
        raise BadFile(
            _(
                "I found no header with names or usernames below it among %s. Add one, or say "
                "which column holds them."
            )
            % ", ".join(map(str, columns[:8]))
        )
    for column in columns:
        if role := column.doubted:
            doubt = _(
                "The column %(column)s may hold each player's %(role)s. Say what it holds, or that"
                " it is to be left out."
            )
            raise BadFile(doubt % {"column": column, "role": role.label})


def _may_hold(column: Column, by_role: dict[Role, Column]) -> Role | None:
    """What would be lost with a column whose heading we do not know."""
    hinted = meaning(column.heading).role if column.sample else None
    if Role.USERNAME not in by_role and _like_usernames(column):
        return Role.USERNAME
    if Role.DIVISION not in by_role and (hinted == Role.DIVISION or _like_divisions(column)):
        return Role.DIVISION
    if not _like_names(column) or by_role.keys() >= {Role.FIRST_NAME, Role.LAST_NAME}:
        return None
    name = by_role.get(Role.NAME)
    if name is None or len(name.sample) < len(column.sample):
        return Role.NAME
    # Names of one word may go on in the next column.
    halved = abs(name.index - column.index) == 1 and not name.mostly(lambda cell: " " in cell)
    return Role.LAST_NAME if halved else None


def _like_usernames(column: Column) -> bool:
    def no_word(cell: str) -> bool:
        return not (cell.isalpha() and cell.istitle())

    return column.varied and column.mostly(lambda cell: _like_a_username(cell) and no_word(cell))


def _like_names(column: Column) -> bool:
    return column.varied and column.mostly(lambda cell: cells.like_a_name(cell) and len(cell) > 1)


def _like_divisions(column: Column) -> bool:
    if "A" in column.sample and set(column.sample) <= set("ABCDEFGH"):
        return True
    found = [cells.DIVISION.fullmatch(cell) for cell in column.sample]
    numbers = [int(each[1]) for each in found if each]
    counts_rows = numbers == list(range(1, len(numbers) + 1))
    if not numbers or (counts_rows and (len(numbers) > 3 or not column.heading)):
        return False
    return max(numbers) <= HIGHEST_LIKELY_DIVISION and column.mostly(cells.DIVISION.fullmatch)
