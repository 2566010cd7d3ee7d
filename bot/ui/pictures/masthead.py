"""The top of a picture that is made to be passed on, and so must say what it is."""

from bot.ui.pictures.inks import FAINT, RAINBOW, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.names import drawable
from bot.ui.pictures.sheet import RIGHT, Sheet

WIDTH, MARGIN = 720, 12
INNER, LEFT, END = WIDTH - 2 * MARGIN, MARGIN + 20, WIDTH - MARGIN - 20
HEIGHT, STRIPE = 72, 12
SMALL = 28


def draw(sheet: Sheet, title: str, aside: str) -> None:
    for at, ink in enumerate(RAINBOW.values()):
        sheet.box(at * WIDTH // len(RAINBOW), 0, WIDTH, STRIPE, 1, ink, on=ink)
    middle, first = (HEIGHT + STRIPE) // 2 + 2, fit(Line(title, 32), INNER // 2)
    sheet.write(first, LEFT, middle, TEXT, on=TABLE)
    second = fit(Line(drawable(aside), SMALL, MEDIUM), END - LEFT - first.width - 24)
    sheet.write(second, END, middle, FAINT, on=TABLE, align=RIGHT)
