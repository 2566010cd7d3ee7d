"""Spreadsheets in and out: rosters as people save them, exports that are safe to open."""

from games.leagues.sheets.exports import to_csv, to_xlsx
from games.leagues.sheets.files import MAX_BYTES, MAX_ROWS
from games.leagues.sheets.rosters import Entrant, read_roster

__all__ = ["MAX_BYTES", "MAX_ROWS", "Entrant", "read_roster", "to_csv", "to_xlsx"]
