"""A round in play: the rule, the last move, a panel for each seat, and the viewer's hand."""

from django.utils.translation import gettext as _

from bot.red7.pictures import cards, last_move, parts
from bot.red7.pictures.parts import BANNER, GAP, INNER, MARGIN, SMALL, WIDTH, Picture
from bot.ui.pictures import names, shapes
from bot.ui.pictures.inks import FAINT, GOLD, LINE, PANEL, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.sheet import RIGHT, Sheet
from games.red7 import Verb, View
from games.red7.cards import Cards, highest_first

SEAT, HAND = 132, 158
NAME = 34
# A seat's words lie between LEFT and SPLIT, and its cards beyond.
LEFT, SPLIT = MARGIN + 28, 284


def draw(picture: Picture) -> Sheet:
    view = picture.view
    icon = names.icon_room(NAME)
    seats = names.fitted(picture.names, NAME, SPLIT - LEFT - icon, icon)
    top = BANNER + (last_move.HEIGHT if picture.last_move else MARGIN)
    sheet = Sheet(WIDTH, top + len(seats) * (SEAT + GAP) + bool(view.hand) * HAND + 4, TABLE)

    parts.banner(sheet, picture)
    if picture.last_move:
        last_move.draw(sheet, picture.last_move, seats[picture.last_move.seat], BANNER)
    for seat, name in enumerate(seats):
        (_seat_out if seat in view.out else _seat)(sheet, picture, seat, name, top)
        top += SEAT + GAP
    if view.hand:
        sheet.write(
            fit(Line(_("Your hand"), SMALL, MEDIUM), INNER), MARGIN + 8, top + 16, FAINT, on=TABLE
        )
        cards.hand(sheet, highest_first(view.hand), (MARGIN, top + 38, INNER, HAND - 38 - GAP))
    return sheet


def _seat(sheet: Sheet, picture: Picture, seat: int, name: names.Name, top: int) -> None:
    view = picture.view
    moving, leading = seat == view.turn, seat == view.leader
    _panel(sheet, top, PANEL, TEXT if moving else PANEL)
    if moving:
        sheet.shape(shapes.POINTER, MARGIN + 2, top + SEAT // 2, 30, TEXT, on=PANEL)
    first, second = _lines(view, top)

    end = names.write(sheet, name, LEFT, first, NAME, GOLD if leading else TEXT, on=PANEL)
    if leading:
        sheet.shape(shapes.CROWN, end + 8, first - 1, NAME - 2, GOLD, on=PANEL)
    in_hand = fit(Line(_("%d in hand") % view.hand_sizes[seat], SMALL, MEDIUM), SPLIT - LEFT)
    sheet.write(in_hand, LEFT, second, FAINT, on=PANEL)
    _score(sheet, view, seat, top, TEXT, PANEL)

    area = (SPLIT + 12, top + 10, WIDTH - MARGIN - SPLIT - 24, SEAT - 20)
    cards.palette(sheet, view.palettes[seat], view.counting(seat), area, _just_played(picture))


def _seat_out(sheet: Sheet, picture: Picture, seat: int, name: names.Name, top: int) -> None:
    view = picture.view
    _panel(sheet, top, TABLE, PANEL)
    first, second = _lines(view, top)
    names.write(sheet, name, LEFT, first, NAME, FAINT, on=TABLE)
    state = picture.departures[seat] if seat in view.standing.resigned else _("out")
    sheet.write(fit(Line(state, SMALL, MEDIUM), SPLIT - LEFT), LEFT, second, FAINT, on=TABLE)
    _score(sheet, view, seat, top, FAINT, TABLE)
    sheet.shape(shapes.OUT, SPLIT + 24, top + SEAT // 2, 48, LINE, on=TABLE)


def _panel(sheet: Sheet, top: int, fill: str, rim: str) -> None:
    sheet.box(MARGIN, top, INNER, SEAT, 18, rim, on=TABLE)
    sheet.box(MARGIN + 4, top + 4, INNER - 8, SEAT - 8, 14, fill, on=rim)


def _lines(view: View, top: int) -> tuple[int, int]:
    """The middles of a seat's name and of the line below. Without a score they move down."""
    return (top + 30, top + 69) if view.rules.advanced else (top + 46, top + 88)


def _score(sheet: Sheet, view: View, seat: int, top: int, ink: str, ground: str) -> None:
    if view.rules.advanced:
        line = fit(Line(parts.score(view, seat), SMALL), 84)
        sheet.write(line, SPLIT - 8, top + 105, ink, on=ground, align=RIGHT)
        parts.bar(sheet, view, seat, LEFT, top + 105, SPLIT - LEFT - 102, ground)


def _just_played(picture: Picture) -> Cards:
    steps = picture.last_move.steps if picture.last_move else ()
    return frozenset(step.card for step in steps if step.card and step.verb is Verb.PLAY)
