"""Who would lead under each of the seven rules."""

from functools import lru_cache

from bot.red7.pictures.cards import SUITS
from bot.red7.pictures.parts import INNER, MARGIN, Picture
from bot.ui.pictures import names
from bot.ui.pictures.inks import FAINT, PANEL, TABLE, TEXT
from bot.ui.pictures.lettering import Line
from bot.ui.pictures.names import Name
from bot.ui.pictures.sheet import CENTRE, Sheet
from games.red7 import Colour
from games.red7.lead import leader

HEIGHT, GAP, NAME = 66, 4, 26
CELL = (INNER + GAP) // len(Colour) - GAP
NOBODY = Name(Line("–", NAME), computer=False)


def draw(sheet: Sheet, picture: Picture, top: int) -> None:
    view = picture.view
    seats = names.fitted(picture.names, NAME, CELL - 8, 0)
    for place, rule in enumerate(Colour):
        seat = leader(view.palettes, rule, view.out)
        who = NOBODY if seat is None else seats[seat]
        mine = seat is not None and seat == view.seat
        sheet.paste(_cell(rule, who.line, mine), MARGIN + place * (CELL + GAP), top)


@lru_cache(maxsize=256)
def _cell(rule: Colour, name: Line, mine: bool) -> Sheet:
    """The viewer's are filled, as cards that count are."""
    suit, sheet = SUITS[rule], Sheet(CELL, HEIGHT, TABLE)
    ground, ink = (suit.hex, suit.ink) if mine else (PANEL, suit.hex)
    sheet.box(0, 0, CELL, HEIGHT, 10, ground, on=TABLE)
    sheet.write(
        Line(rule.value, 28), CELL // 2 - 15, 19, ink if mine else TEXT, on=ground, align=CENTRE
    )
    sheet.shape(suit.outline, CELL // 2 + 1, 19, 24, ink, on=ground)
    sheet.write(name, CELL // 2, 48, ink if mine else FAINT, on=ground, align=CENTRE)
    return sheet
