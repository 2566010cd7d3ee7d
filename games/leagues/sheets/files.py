"""Turns an uploaded file into rows of tidy text, within limits."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

import chardet
from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.functions import iterparse

from games.common.refusal import Refusal, quoted
from games.leagues.sheets.exports import restore

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 10_000
MAX_UNPACKED_BYTES = 30 * 1024 * 1024
# The header is looked for in so many filled rows and so many columns.
HEADER_ROWS = 30
COLUMNS = 100
# As many as a spreadsheet has.
MAX_COLUMNS = 16_384
# Blank rows take next to no room in a file, but do take time to pass.
MAX_ROWS_WITH_BLANKS = 100_000

WESTERN = "cp1252"
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", WESTERN),
    # So that these are not taken for Western. With any more, Western files are taken for them.
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gb18030"),
)
NO_IDEA = 0.005  # chardet's confidence; two names give it about 0.03
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
# Stands for a formula whose result was not saved with the workbook.
UNCALCULATED = "#CALC!"


class BadFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, "bad-file")


class Row(NamedTuple):
    number: int
    cells: list[str]
    struck: Sequence[int] = ()  # the cells that are hidden or struck through

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def is_workbook(content: bytes) -> bool:
    """Refuses at once what is too large, or is known to be neither xlsx nor text."""
    if len(content) > MAX_BYTES:
        raise BadFile(_("The file is larger than 5 MB. Save only the roster, and try again."))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile(
            _("This is an old .xls workbook, or one with a password. Save it as plain xlsx or CSV.")
        )
    return content.startswith(b"PK\x03\x04")


def fault(row: int, cause: str) -> Refusal:
    # Translators: The cause is one of the sentences that begin with a small letter.
    return BadFile(_("Row %(row)d: %(cause)s") % {"row": row, "cause": cause})


def too_many_rows() -> Refusal:
    return BadFile(_("The file has more than 10,000 rows. Split it, or remove what is not needed."))


def decode(content: bytes, encoding: str = "") -> str:
    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)
    guess = (found["encoding"] or "utf-8") if found["confidence"] > NO_IDEA else WESTERN
    try:
        text = content.decode(encoding or guess)
    except LookupError:
        raise BadFile(_("I don't know the encoding %s.") % quoted(encoding)) from None
    except UnicodeError:
        raise BadFile(
            _("The file is not text that I can read. Save it as CSV in UTF-8, or as xlsx.")
        ) from None
    # A few names are too little to tell code pages apart, so only the usual one goes unasked.
    if encoding or guess.lower().startswith("utf") or text == content.decode(WESTERN, "replace"):
        return text
    raise BadFile(
        _(
            "The file's encoding may be %s, but I cannot be sure. Say which it is, or save the "
            "file as CSV in UTF-8."
        )
        % guess
    )


def text_top(text: str, delimiter: str) -> list[Row]:
    """The first rows, read leniently, to see whether a delimiter fits."""
    top: list[Row] = []
    # A fault is reported when the text is read in earnest, with the delimiter that fits.
    with suppress(Refusal):
        top.extend(islice(_filled(_split(text, delimiter, strict=False)), HEADER_ROWS))
    return top


def text_rows(text: str, delimiter: str) -> list[Row]:
    return _limited(_filled(_split(text, delimiter, strict=True)))


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    # A stray space after a closing quote is harmless, but the strict reader would stop at it.
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', text)
    lines = io.StringIO(text, newline=None)
    done = 0
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            if len(cells) > MAX_COLUMNS:
                raise BadFile(_("Row %d: there are too many columns for a roster.") % (done + 1))
            yield [restore(cell) if "'" in cell else cell for cell in cells]
            done += 1
            if done > MAX_ROWS_WITH_BLANKS:
                raise too_many_rows()
    except csv.Error:
        raise BadFile(
            _("Row %d: a quotation mark is out of place, or a cell is far too long.") % (done + 1)
        ) from None


def workbook_sheets(content: bytes) -> dict[str, list[Row]]:
    """The visible sheets, by title."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            if "META-INF/manifest.xml" in archive.namelist():
                raise BadFile(_("This is an OpenDocument file (.ods). Save it as xlsx or CSV."))
            if any(name.endswith(".iwa") for name in archive.namelist()):
                raise BadFile(_("This is a file of Apple's Numbers. Export it as xlsx or CSV."))
            # zipfile never unpacks more than the size that a member declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise BadFile(_("The workbook unpacks to more than 30 MB. Save the roster as CSV."))
        # openpyxl warns about styles and extensions that it drops, which a roster does not need.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return _read_sheets(content)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise BadFile(
            _("The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.")
        ) from error


def _read_sheets(content: bytes) -> dict[str, list[Row]]:
    rows_left = MAX_ROWS_WITH_BLANKS

    def values(saved: Any, typed: Any, struck: dict[int, Sequence[int]]) -> Iterator[list[str]]:
        nonlocal rows_left
        # Some programs declare a wrong size for the sheet.
        saved.reset_dimensions()
        typed.reset_dimensions()
        for number, (results, sources) in enumerate(zip(saved.rows, typed.rows, strict=True), 1):
            rows_left -= 1
            if rows_left < 0:
                raise too_many_rows()
            cells = results[:COLUMNS]
            struck[number] = [n for n, cell in enumerate(cells) if cell.value and cell.font.strike]
            yield list(map(_cell_text, cells, sources))

    def rows(sheet: Any) -> list[Row]:
        struck: dict[int, Sequence[int]] = {}
        found = _limited(_filled(values(sheet, typed[sheet.title], struck)))
        struck |= dict.fromkeys(_hidden_rows(reader, sheet.title), tuple(range(COLUMNS)))
        return [row._replace(struck=struck[row.number]) for row in found]

    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
    reader.read()
    with (
        closing(reader.wb) as saved,
        closing(load_workbook(io.BytesIO(content), read_only=True)) as typed,
    ):
        return {
            each.title: rows(each) for each in saved.worksheets if each.sheet_state == "visible"
        }


def _hidden_rows(reader: ExcelReader, title: str) -> Iterator[int]:
    """openpyxl gives a row's attributes only when it holds the whole workbook in memory."""
    path = next(link.target for sheet, link in reader.parser.find_sheets() if sheet.name == title)
    number = 0
    for _event, element in iterparse(reader.archive.open(path)):
        if element.tag.endswith("}row"):
            number = int(float(element.get("r", number + 1)))
            if element.get("hidden") in ("1", "true"):
                yield number
            element.clear()


def _cell_text(result: Any, source: Any) -> str:
    if result.value is not None:
        return str(result.value)
    # A formula that gave empty text is saved with the type "str".
    return UNCALCULATED if source.data_type == "f" and result.data_type != "str" else ""


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        if any(cells) and any(tidied := [cell and _tidy(cell) for cell in cells]):
            yield Row(number, tidied)


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).split())


def _limited(rows: Iterator[Row]) -> list[Row]:
    kept = list(islice(rows, HEADER_ROWS + MAX_ROWS))
    if next(rows, None):
        raise too_many_rows()
    return kept
