"""A round in play: the rule, the news, a panel for each seat, the threats and the hand."""

from django.utils.translation import gettext as _

from bot.red7.pictures import cards, last_move, parts, strip
from bot.red7.pictures.parts import BANNER, GAP, INNER, MARGIN, SMALL, WIDTH, Picture
from bot.ui.news import abridged
from bot.ui.pictures import names, notes, shapes
from bot.ui.pictures.inks import FAINT, GOLD, PANEL, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.sheet import CENTRE, RIGHT, Sheet
from games.red7 import Card, Verb, View, stakes
from games.red7.cards import Cards, highest_first

SEAT, SEAT_OUT, LABELS, HAND = 102, 48, 36, 104
NAME = 32
# A seat's words lie between LEFT and SPLIT, and its cards beyond.
LEFT, SPLIT = MARGIN + 28, 284
# With more, the buttons would be pushed off a phone.
MOST_NEWS = {2: 6, 3: 4, 4: 3}
_SETTER = notes.Setter(
    MARGIN + 8, INNER - 8, "([ROYGBIV][1-7])", lambda name: cards.chip(Card[name])
)


def draw(picture: Picture) -> Sheet:
    view = picture.view
    icon = names.icon_room(NAME)
    seats = names.fitted(picture.names, NAME, SPLIT - LEFT - icon, icon)
    news = _SETTER.news(abridged(picture.news, MOST_NEWS[len(seats)]), picture.names)
    remarks = _SETTER.notes(picture.notes)
    heights = [(SEAT_OUT if seat in view.out else SEAT) + 4 for seat in range(len(seats))]
    below_news = BANNER + len(news) * notes.ROW + 4 * bool(news)
    top = below_news + (last_move.HEIGHT if picture.last_move else MARGIN)
    labels = LABELS if view.hand or view.deck_matters else GAP
    bottom = top + sum(heights) + strip.HEIGHT + labels + bool(view.hand) * HAND
    sheet = Sheet(WIDTH, bottom + len(remarks) * notes.ROW + 4, TABLE)

    parts.banner(sheet, picture)
    _SETTER.draw(sheet, news, BANNER + 4)
    if picture.last_move:
        last_move.draw(sheet, picture.last_move, seats[picture.last_move.seat], below_news)
    for seat, name in enumerate(seats):
        (_seat_out if seat in view.out else _seat)(sheet, picture, seat, name, top)
        top += heights[seat]
    strip.draw(sheet, picture, top)
    _hand(sheet, view, top + strip.HEIGHT)
    _SETTER.draw(sheet, remarks, bottom)
    return sheet


def _hand(sheet: Sheet, view: View, top: int) -> None:
    middle = top + LABELS // 2
    if view.deck_matters:
        deck = fit(Line(_("Deck: %d") % view.deck_size, SMALL, MEDIUM), INNER // 2)
        sheet.write(deck, WIDTH - MARGIN - 8, middle, FAINT, on=TABLE, align=RIGHT)
    if view.hand:
        label = fit(Line(_("Your hand"), SMALL, MEDIUM), INNER // 2)
        sheet.write(label, MARGIN + 8, middle, FAINT, on=TABLE)
        cards.hand(sheet, highest_first(view.hand), (MARGIN, top + LABELS, INNER, HAND - 4))


def _seat(sheet: Sheet, picture: Picture, seat: int, name: names.Name, top: int) -> None:
    view = picture.view
    moving, leading = seat == view.turn, seat == view.leader
    _panel(sheet, top, SEAT, PANEL, TEXT if moving else PANEL)
    if moving:
        sheet.shape(shapes.POINTER, MARGIN + 2, top + SEAT // 2, 30, TEXT, on=PANEL)
    first, second = _lines(view, top)

    end = names.write(sheet, name, LEFT, first, NAME, GOLD if leading else TEXT, on=PANEL)
    if leading:
        sheet.shape(shapes.CROWN, end + 8, first - 1, NAME - 2, GOLD, on=PANEL)
    gain = _stake(sheet, view, second) if leading and stakes.at_stake(view) else 0
    in_hand = fit(Line(_("%d in hand") % view.hand_sizes[seat], SMALL, MEDIUM), SPLIT - LEFT - gain)
    sheet.write(in_hand, LEFT, second, FAINT, on=PANEL)
    if view.rules.advanced:
        _score(sheet, view, seat, top + 80)

    area = (SPLIT + 12, top + 6, WIDTH - MARGIN - SPLIT - 24, SEAT - 12)
    cards.palette(sheet, view.palettes[seat], view.counting(seat), area, _just_played(picture))


def _seat_out(sheet: Sheet, picture: Picture, seat: int, name: names.Name, top: int) -> None:
    view, middle = picture.view, top + SEAT_OUT // 2
    _panel(sheet, top, SEAT_OUT, TABLE, PANEL)
    names.write(sheet, name, LEFT, middle, NAME, FAINT, on=TABLE)
    sheet.shape(shapes.OUT, SPLIT + 12, middle, 28, FAINT, on=TABLE)
    state = picture.departures[seat] if seat in view.standing.resigned else _("out")
    sheet.write(fit(Line(state, SMALL, MEDIUM), 240), SPLIT + 52, middle, FAINT, on=TABLE)
    if view.rules.advanced:
        score = fit(Line(parts.score(view, seat), SMALL), 100)
        sheet.write(score, WIDTH - MARGIN - 20, middle, FAINT, on=TABLE, align=RIGHT)


def _panel(sheet: Sheet, top: int, height: int, fill: str, rim: str) -> None:
    sheet.box(MARGIN, top, INNER, height, 18, rim, on=TABLE)
    sheet.box(MARGIN + 4, top + 4, INNER - 8, height - 8, 14, fill, on=rim)


def _lines(view: View, top: int) -> tuple[int, int]:
    """The middles of a seat's name and of the line below. Without a score they move down."""
    return (top + 22, top + 52) if view.rules.advanced else (top + 32, top + 70)


def _stake(sheet: Sheet, view: View, middle: int) -> int:
    """What the leader would score now. Returns the room that it takes."""
    assert view.leader is not None
    gain = Line(f"+{stakes.stake(view, view.leader).points}", NAME)
    sheet.write(gain, SPLIT - 8, middle, GOLD, on=PANEL, align=RIGHT)
    return gain.width + 16


def _score(sheet: Sheet, view: View, seat: int, middle: int) -> None:
    line, width = fit(Line(parts.score(view, seat), SMALL), 84), SPLIT - LEFT - 102
    sheet.write(line, SPLIT - 8, middle, TEXT, on=PANEL, align=RIGHT)
    leading, points = seat == view.leader and stakes.at_stake(view), view.standing.scores[seat]
    if leading and stakes.match_point(view, seat):
        sheet.box(LEFT - 12, middle - 14, width + 18, 30, 8, GOLD, on=PANEL)
        words = fit(Line(_("Match point"), 26), width + 8)
        sheet.write(words, LEFT - 3 + width // 2, middle, TABLE, on=GOLD, align=CENTRE)
    else:
        gain = stakes.stake(view, seat).points * leading
        parts.bar(sheet, view, points + gain, LEFT, middle, width, PANEL, gain)


def _just_played(picture: Picture) -> Cards:
    steps = picture.last_move.steps if picture.last_move else ()
    return frozenset(step.card for step in steps if step.card and step.verb is Verb.PLAY)
