"""A round's end: its winner, the cards that scored, and the totals."""

from django.utils.translation import gettext as _

from bot.red7.pictures import cards, parts
from bot.red7.pictures.parts import BANNER, INNER, MARGIN, SMALL, WIDTH, Picture
from bot.ui.pictures import names, shapes
from bot.ui.pictures.inks import FAINT, GOLD, PANEL, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.sheet import RIGHT, Sheet
from games.red7.cards import points

WINNER, TOTAL = 276, 58
LEFT, END = MARGIN + 20, WIDTH - MARGIN - 20


def draw(picture: Picture) -> Sheet:
    view = picture.view
    # The last one in wins, even with no card that counts, so this is not always the leader.
    winner = next(seat for seat in range(len(picture.names)) if seat not in view.out)
    top = BANNER + WINNER + 2 * MARGIN
    totals = len(picture.names) * TOTAL + MARGIN if view.rules.advanced else 0
    sheet = Sheet(WIDTH, top + totals, TABLE)
    parts.banner(sheet, picture)
    _winner(sheet, picture, winner, BANNER + MARGIN)
    if totals:
        _totals(sheet, picture, winner, top)
    return sheet


def _winner(sheet: Sheet, picture: Picture, winner: int, top: int) -> None:
    view, counting = picture.view, picture.view.counting(winner)
    sheet.box(MARGIN, top, INNER, WINNER, 18, GOLD, on=TABLE)
    sheet.box(MARGIN + 4, top + 4, INNER - 8, WINNER - 8, 14, PANEL, on=GOLD)
    sheet.shape(shapes.CROWN, LEFT, top + 58, 72, GOLD, on=PANEL)
    x, room = LEFT + 88, 410
    label = fit(Line(_("Winner of the round"), SMALL, MEDIUM), room)
    sheet.write(label, x, top + 34, FAINT, on=PANEL)
    name = names.fitted(picture.names, 46, room, names.icon_room(46))[winner]
    names.write(sheet, name, x, top + 78, 46, TEXT, on=PANEL)
    if view.rules.advanced:
        gain = Line(f"+{points(counting)}", 80)
        sheet.write(gain, END, top + 60, GOLD, on=PANEL, align=RIGHT)
    cards.palette(sheet, view.palettes[winner], counting, (LEFT, top + 120, END - LEFT, 138))


def _totals(sheet: Sheet, picture: Picture, winner: int, top: int) -> None:
    view = picture.view
    seats = names.fitted(picture.names, 34, 220, names.icon_room(34))
    resigned, scores = view.standing.resigned, view.standing.scores
    ranking = sorted(range(len(seats)), key=lambda seat: (seat in resigned, -scores[seat]))
    for place, seat in enumerate(ranking):
        middle = top + place * TOTAL + TOTAL // 2
        ink = GOLD if seat == winner else FAINT if seat in resigned else TEXT
        names.write(sheet, seats[seat], LEFT, middle, 34, ink, on=TABLE)
        total = fit(Line(parts.score(view, seat), 34), 110)
        sheet.write(total, END, middle, ink, on=TABLE, align=RIGHT)
        x, width = LEFT + 236, END - LEFT - 356
        if seat in resigned:
            left = fit(Line(picture.departures[seat], SMALL, MEDIUM), width)
            sheet.write(left, x, middle, FAINT, on=TABLE)
        else:
            gained = points(view.counting(winner)) if seat == winner else 0
            parts.bar(sheet, view, scores[seat], x, middle, width, TABLE, gained)
