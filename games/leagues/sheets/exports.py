"""Writes rows as CSV or xlsx. The first row is the header."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

# Control characters other than tab and line feed, and what else XML cannot hold.
UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
WIDEST_COLUMN = 50
# Where Excel splits on semicolons, what follows one starts a cell too.
_START, _FORMULA = r"(^|[;\t\n])", r"(?=[ '\"]*[=+\-@])"


def defuse(text: str) -> str:
    """An apostrophe in front keeps text in a CSV file from being run as a formula."""
    return re.sub(_START + _FORMULA, r"\1'", text)


def restore(text: str) -> str:
    return re.sub(_START + "'" + _FORMULA, r"\1", text)


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [defuse(value) if isinstance(value, str) else value for value in map(_plain, row)]
        for row in rows
    )
    # Without the byte order mark Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(rows: Iterable[Sequence[object]], title: str) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "A2"
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(map(_plain, row), 1):
            if value == "":
                continue
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                # openpyxl would store a formula, and without the prefix editing would make one.
                cell.data_type = "s"
                cell.quotePrefix = defuse(value) != value
            if number == 1:
                cell.font = Font(name="Calibri", size=11, bold=True)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, WIDEST_COLUMN)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _plain(value: object) -> str | int | float:
    if isinstance(value, int | float):
        return value
    return "" if value is None else UNWRITABLE.sub("", str(value))
