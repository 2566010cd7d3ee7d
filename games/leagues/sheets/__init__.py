"""Spreadsheets in and out: rosters as people save them, exports that are safe to open."""

from games.leagues.sheets.columns import columns_of
from games.leagues.sheets.files import MAX_BYTES
from games.leagues.sheets.headers import Role
from games.leagues.sheets.rosters import Entrant, Roster, read_roster
from games.leagues.sheets.sheet import read_sheet

__all__ = ["MAX_BYTES", "Entrant", "Role", "Roster", "columns_of", "read_roster", "read_sheet"]
