"""A knockout's latest rounds, from left to right, with lines from each table to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.pictures import masthead, names, ranking
from bot.ui.pictures.inks import FAINT, GOLD, LINE, PANEL, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.masthead import INNER, MARGIN, SMALL, WIDTH
from bot.ui.pictures.sheet import CENTRE, RIGHT, Sheet

HEADING, ROW, PADDING, BETWEEN, GUTTER, NOTE = 56, 44, 5, 10, 24, 44


@dataclass(frozen=True, slots=True)
class Slot:
    name: str  # one that `names.drawable` has passed
    figure: str
    through: bool | None  # none until it is decided
    marked: bool = False  # whoever asked


@dataclass(frozen=True, slots=True)
class Box:
    slots: tuple[Slot, ...]
    feeders: tuple["Box", ...] = ()  # the tables of the round before from which they came

    @property
    def height(self) -> int:
        return len(self.slots) * ROW + 2 * PADDING

    @property
    def room(self) -> int:
        return max(self.height + BETWEEN, sum(each.room for each in self.feeders))


@dataclass(frozen=True, slots=True)
class Tree:
    rounds: tuple[str, ...]
    boxes: tuple[Box, ...]  # of the last of them
    note: str = ""

    @property
    def height(self) -> int:
        return HEADING + sum(box.room for box in self.boxes) + NOTE * bool(self.note)


def draw(
    title: str, subtitle: str, trees: Sequence[Tree], tables: Sequence[ranking.Section]
) -> bytes:
    """A PNG. Any thread may call this."""
    top = masthead.HEIGHT
    height = top + sum(tree.height for tree in trees) + ranking.height(tables) + MARGIN
    sheet = Sheet(WIDTH, height, TABLE)
    masthead.draw(sheet, title, subtitle)
    for tree in trees:
        _tree(sheet, tree, top)
        top += tree.height
    ranking.write(sheet, tables, top)
    return sheet.png()


def _tree(sheet: Sheet, tree: Tree, top: int) -> None:
    width = (INNER + GUTTER) // len(tree.rounds) - GUTTER
    lefts = [MARGIN + column * (width + GUTTER) for column in range(len(tree.rounds))]
    for name, left in zip(tree.rounds, lefts, strict=True):
        heading = fit(Line(name, SMALL), width - 14)
        sheet.write(heading, left + 14, top + HEADING // 2, TEXT, on=TABLE)
    top += HEADING
    for box in tree.boxes:
        _branch(sheet, box, lefts[-1], top, width)
        top += box.room
    if tree.note:
        note = fit(Line(tree.note, SMALL, MEDIUM), INNER)
        sheet.write(note, WIDTH // 2, top + NOTE // 2, FAINT, on=TABLE, align=CENTRE)


def _branch(sheet: Sheet, box: Box, left: int, top: int, width: int) -> int:
    """Returns the height of the box's middle."""
    middle, fork = top + (box.room - BETWEEN) // 2, left - GUTTER // 2
    for feeder in box.feeders:
        level = _branch(sheet, feeder, left - GUTTER - width, top, width)
        sheet.box(left - GUTTER, level - 2, GUTTER // 2 + 2, 4, 1, LINE, on=LINE)
        sheet.box(fork - 2, min(level, middle) - 2, 4, abs(level - middle) + 4, 1, LINE, on=LINE)
        sheet.box(fork, middle - 2, GUTTER // 2, 4, 1, LINE, on=LINE)
        top += feeder.room
    top = middle - box.height // 2
    sheet.box(left, top, width, box.height, 14, PANEL, on=TABLE)
    for at, slot in enumerate(box.slots):
        _slot(sheet, slot, left + PADDING, top + PADDING + at * ROW, width - 2 * PADDING)
    return middle


def _slot(sheet: Sheet, slot: Slot, left: int, top: int, width: int) -> None:
    ground, middle = LINE if slot.marked else PANEL, top + ROW // 2
    ink = TEXT if slot.through is None else GOLD if slot.through else FAINT
    sheet.box(left, top, width, ROW, 10, ground, on=PANEL)
    figure = fit(Line(slot.figure, SMALL, MEDIUM), width // 3)
    if slot.figure:
        sheet.write(figure, left + width - 9, middle, ink, on=ground, align=RIGHT)
    name = names.cut(slot.name, 30, width - 26 - figure.width)
    sheet.write(name, left + 9, middle, ink, on=ground)
