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


def _columns(count: int) -> list[int]:
    """Where each ends."""
    return [END - COLUMN * after for after in reversed(range(count))]


def _heading(sheet: Sheet, section: Section, middle: int) -> None:
    columns = section.columns if section.rows else ()
    title = fit(Line(section.title, 32), END - LEFT - COLUMN * len(columns))
    sheet.write(title, LEFT, middle, TEXT, on=TABLE)
    for label, x in zip(columns, _columns(len(columns)), strict=True):
        line = fit(Line(label, SMALL, MEDIUM), COLUMN - GAP)
        sheet.write(line, x, middle, FAINT, on=TABLE, align=RIGHT)


def _body(sheet: Sheet, section: Section, top: int) -> None:
    sheet.box(MARGIN, top, INNER, _height(section), 18, PANEL, on=TABLE)
    top += PADDING
    for row in section.rows:
        _row(sheet, row, top)
        top += ROW
    if section.note:
        note = fit(Line(section.note, SMALL, MEDIUM), END - LEFT)
        sheet.write(note, WIDTH // 2, top + NOTE // 2, FAINT, on=PANEL, align=CENTRE)


def _row(sheet: Sheet, row: Row, top: int) -> None:
    middle, ink = top + ROW // 2, GOLD if row.crowned else TEXT
    ground = LINE if row.marked else PANEL
    sheet.box(MARGIN + PADDING, top, INNER - 2 * PADDING, ROW, 12, ground, on=PANEL)
    if row.crowned:
        sheet.shape(shapes.CROWN, LEFT + 4, middle, 40, GOLD, on=ground)
    else:
        rank = fit(Line(row.rank, 32, MEDIUM), RANK - 20)
        sheet.write(rank, LEFT + 24, middle, FAINT, on=ground, align=CENTRE)
    room = END - LEFT - RANK - COLUMN * len(row.figures)
    name = names.cut(row.name, SIZE, room - ZONE * bool(row.zone))
    sheet.write(name, LEFT + RANK, middle, ink, on=ground)
    if row.zone:
        outline, colour = _ZONES[row.zone]
        sheet.shape(outline, LEFT + RANK + name.width + 10, middle, 22, colour, on=ground)
    for at, (figure, x) in enumerate(zip(row.figures, _columns(len(row.figures)), strict=True)):
        line = fit(Line(figure, SIZE, MEDIUM if at else BOLD), COLUMN - GAP)
        sheet.write(line, x, middle, FAINT if at else ink, on=ground, align=RIGHT)
