"""Tables of names and figures, one under another, as for standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.pictures import masthead, names, shapes
from bot.ui.pictures.inks import FAINT, GOLD, LINE, PANEL, RAINBOW, TABLE, TEXT
from bot.ui.pictures.lettering import BOLD, MEDIUM, Line, fit
from bot.ui.pictures.masthead import END, INNER, LEFT, MARGIN, SMALL, WIDTH
from bot.ui.pictures.sheet import CENTRE, RIGHT, Sheet

HEADING, ROW, NOTE, PADDING = 64, 52, 46, 8
SIZE, RANK, COLUMN, GAP = 34, 68, 112, 14
ZONE = 30
_ZONES = {
    "up": (shapes.TRIANGLE, RAINBOW["green"]),
    "down": (shapes.DOWNWARDS, RAINBOW["red"]),
    "knockout": (shapes.STAR, GOLD),
}


@dataclass(frozen=True, slots=True)
class Row:
    rank: str
    name: str  # one that `names.drawable` has passed
    figures: tuple[str, ...]  # the first is the one that ranks
    crowned: bool = False
    marked: bool = False  # the row of whoever asked
    zone: str = ""  # "up", "down" or "knockout"
    after_gap: bool = False  # rows above it are left out


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    note: str = ""  # under the rows, or in their place


def draw(title: str, subtitle: str, sections: Sequence[Section]) -> bytes:
    """A PNG. Any thread may call this."""
    sheet = Sheet(WIDTH, masthead.HEIGHT + height(sections) + MARGIN, TABLE)
    masthead.draw(sheet, title, subtitle)
    write(sheet, sections, masthead.HEIGHT)
    return sheet.png()


def height(sections: Sequence[Section]) -> int:
    return sum(HEADING + _height(each) for each in sections)


def write(sheet: Sheet, sections: Sequence[Section], top: int) -> None:
    for section in sections:
        _heading(sheet, section, top + HEADING // 2 + 4)
        _body(sheet, section, top + HEADING)
        top += HEADING + _height(section)


def _height(section: Section) -> int:
    return len(section.rows) * ROW + NOTE * bool(section.note) + 2 * PADDING


def _columns(section: Section) -> list[tuple[int, int]]:
    """Where each ends, and its width. A figure is never cut, which would make it another."""
    widths = [
        max([COLUMN, *(Line(row.figures[at], SIZE).width + GAP for row in section.rows)])
        for at in range(len(section.columns))
    ]
    return [(END - sum(widths[at + 1 :]), width) for at, width in enumerate(widths)]


def _heading(sheet: Sheet, section: Section, middle: int) -> None:
    columns = _columns(section) if section.rows else []
    title = fit(Line(section.title, 32), END - LEFT - sum(width for _end, width in columns))
    sheet.write(title, LEFT, middle, TEXT, on=TABLE)
    for label, (x, width) in zip(section.columns, columns, strict=False):
        line = fit(Line(label, SMALL, MEDIUM), width - GAP)
        sheet.write(line, x, middle, FAINT, on=TABLE, align=RIGHT)


def _body(sheet: Sheet, section: Section, top: int) -> None:
    sheet.box(MARGIN, top, INNER, _height(section), 18, PANEL, on=TABLE)
    top += PADDING
    columns = _columns(section)
    for row in section.rows:
        _row(sheet, row, columns, top)
        top += ROW
    if section.note:
        note = fit(Line(section.note, SMALL, MEDIUM), END - LEFT)
        sheet.write(note, WIDTH // 2, top + NOTE // 2, FAINT, on=PANEL, align=CENTRE)


def _row(sheet: Sheet, row: Row, columns: list[tuple[int, int]], top: int) -> None:
    middle, ink = top + ROW // 2, GOLD if row.crowned else TEXT
    ground = LINE if row.marked else PANEL
    sheet.box(MARGIN + PADDING, top, INNER - 2 * PADDING, ROW, 12, ground, on=PANEL)
    if row.after_gap:
        for x in range(LEFT, END, 16):
            sheet.box(x, top - 1, 8, 2, 1, FAINT, on=FAINT)
    if row.crowned:
        sheet.shape(shapes.CROWN, LEFT + 4, middle, 40, GOLD, on=ground)
    else:
        rank = fit(Line(row.rank, 32, MEDIUM), RANK - 8)
        sheet.write(rank, LEFT + 24, middle, FAINT, on=ground, align=CENTRE)
    room = END - LEFT - RANK - sum(width for _end, width in columns)
    name = names.cut(row.name, SIZE, room - ZONE * bool(row.zone))
    sheet.write(name, LEFT + RANK, middle, ink, on=ground)
    if row.zone:
        outline, colour = _ZONES[row.zone]
        sheet.shape(outline, LEFT + RANK + name.width + 10, middle, 22, colour, on=ground)
    for at, (figure, (x, _width)) in enumerate(zip(row.figures, columns, strict=True)):
        line = Line(figure, SIZE, MEDIUM if at else BOLD)
        sheet.write(line, x, middle, FAINT if at else ink, on=ground, align=RIGHT)
