"""The end of a season: its first three places."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.pictures import masthead, names
from bot.ui.pictures.inks import DARK, FAINT, GOLD, LINE, PANEL, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.masthead import INNER, MARGIN, SMALL, WIDTH
from bot.ui.pictures.sheet import CENTRE, Sheet
from bot.ui.pictures.winners_card import CROWN, crown

GAP, NAME = 8, 46
STEP = (INNER - 2 * GAP) // 3
# From the first step down: its column, height, colour and the ink on it.
_STEPS = (1, 200, GOLD, DARK), (0, 156, LINE, TEXT), (2, 120, PANEL, TEXT)


@dataclass(frozen=True, slots=True)
class Step:
    place: int
    names: tuple[str, ...]  # which `names.drawable` has passed
    figure: str = ""


def draw(title: str, subtitle: str, steps: Sequence[Step]) -> bytes:
    """A PNG of up to three steps, the best first. Any thread may call this."""
    placed = list(zip(steps, _STEPS, strict=False))
    tallest = max(height + NAME * len(step.names) for step, (_at, height, *_inks) in placed)
    floor = masthead.HEIGHT + CROWN + GAP + tallest
    sheet = Sheet(WIDTH, floor + MARGIN, TABLE)
    masthead.draw(sheet, title, subtitle)
    crown(sheet, masthead.HEIGHT)
    for step, (column, height, ground, ink) in placed:
        left, top = MARGIN + column * (STEP + GAP), floor - height
        middle, first = left + STEP // 2, step.place == 1
        sheet.box(left, top, STEP, height, 18, ground, on=TABLE)
        number = Line(str(step.place), 84 if first else 60)
        level = top + height // 2 - 20 * bool(step.figure)
        sheet.write(number, middle, level, ink, on=ground, align=CENTRE)
        if step.figure:
            figure = fit(Line(step.figure, SMALL, MEDIUM), STEP - 2 * GAP)
            sheet.write(
                figure, middle, floor - 28, ink if first else FAINT, on=ground, align=CENTRE
            )
        for above, name in enumerate(reversed(step.names)):
            line, level = names.cut(name, 40 if first else 34, STEP - GAP), top - 30 - above * NAME
            sheet.write(line, middle, level, GOLD if first else TEXT, on=TABLE, align=CENTRE)
    return sheet.png()
