"""What the table and a round's end share: their facts, the rule's banner and score bars."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from bot.red7.pictures.cards import SUITS
from bot.ui.news import Item
from bot.ui.pictures.inks import FAINT, GOLD, LINE, TABLE
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.names import drawable
from bot.ui.pictures.sheet import CENTRE, RIGHT, Sheet
from games.common import locales
from games.red7 import View
from games.red7.history import Turn
from games.red7.web import wording


@dataclass(frozen=True, slots=True)
class Picture:
    view: View
    names: tuple[str, ...]  # by seat, not escaped; the viewer's is already "You"
    title: str
    last_move: Turn | None = None
    ended: bool = False  # show what the round's winner scored, and the totals
    departures: tuple[str, ...] = ()  # by seat: how it left the match, if it has
    news: tuple[Item, ...] = ()  # from before the last move
    notes: tuple[str, ...] = ()  # what the caption had no room for


# A phone shows a picture at under half this width, so no text starts smaller than SMALL.
WIDTH, MARGIN, GAP = 720, 12, 8
INNER = WIDTH - 2 * MARGIN
BANNER = 104
SMALL = 28
BAR = 14


def banner(sheet: Sheet, picture: Picture) -> None:
    rule = picture.view.rule
    suit = SUITS[rule]
    sheet.box(0, 0, WIDTH, BANNER, 1, suit.hex, on=suit.hex)
    sheet.box(20, 10, 72, 84, 10, suit.ink, on=suit.hex)
    sheet.write(Line(rule.value, 36), 56, 31, suit.hex, on=suit.ink, align=CENTRE)
    sheet.shape(suit.outline, 38, 69, 36, suit.hex, on=suit.ink)

    left, right = 110, WIDTH - 20
    heading = wording.colour(rule).upper()
    if picture.view.leader is None and not picture.ended:
        heading += " · " + _("nobody leads")
    first = fit(Line(heading, SMALL), 350)
    title = fit(Line(drawable(picture.title), SMALL, MEDIUM), right - left - first.width - 20)
    meaning = wording.meaning(rule)
    meaning = locales.capitalised(meaning)
    sheet.write(first, left, 24, suit.ink, on=suit.hex)
    sheet.write(title, right, 24, suit.ink, on=suit.hex, align=RIGHT)
    sheet.write(fit(Line(meaning, 48), right - left), left, 68, suit.ink, on=suit.hex)


def score(view: View, seat: int) -> str:
    points = view.standing.scores[seat]
    return f"{points}/{view.target}" if view.target else str(points)


def bar(
    sheet: Sheet, view: View, points: int, x: int, middle: int, width: int, on: str, gained: int = 0
) -> None:
    """Progress toward the target, or toward the best score if the match has no target."""
    full = view.target or max(*view.standing.scores, points, 1)
    beneath, top = on, middle - BAR // 2
    track = LINE if on == TABLE else TABLE
    for amount, ink in (full, track), (points * bool(gained), GOLD), (points - gained, FAINT):
        if amount > 0:
            length = max(BAR, width * min(amount, full) // full)
            sheet.box(x, top, length, BAR, BAR // 2, ink, on=beneath)
            beneath = ink
