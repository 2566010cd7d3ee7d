"""Spreadsheets in and out: rosters as people save them, exports that are safe to open."""

from games.leagues.sheets.columns import Column, columns_of
from games.leagues.sheets.exports import to_csv, to_xlsx
from games.leagues.sheets.files import MAX_BYTES, MAX_ROWS
from games.leagues.sheets.headers import Role
from games.leagues.sheets.rosters import Entrant, Roster, read_roster
from games.leagues.sheets.sheet import Sheet, read_sheet

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Column",
    "Entrant",
    "Role",
    "Roster",
    "Sheet",
    "columns_of",
    "read_roster",
    "read_sheet",
    "to_csv",
    "to_xlsx",
]
