"""A screen with a table on it, in two forms: all text, or a picture with a caption."""

import html
import re

from django.utils.translation import gettext as _

from bot.pictures import Picture
from bot.screens import board
from bot.screens.screen import Rows, Screen, lines, paragraphs
from games.matches import queries
from games.matches.queries import Table
from games.red7 import View

LONGEST_CAPTION = 1024


def picture(table: Table, view: View | None = None, *, ended: bool = False) -> Picture:
    view = view or table.view
    names = (
        _("You") if seat == view.seat else name
        for seat, name in enumerate(queries.names(table.match))
    )
    title = str(table.match) + (" · " + _("round %d") % view.round if view.rules.advanced else "")
    return Picture(view, tuple(names), title, table.history[-1] if table.turns else None, ended)


def around_the_board(
    table: Table, above: str, *below: str | None, rows: Rows = (), view: View | None = None
) -> Screen:
    """The caption says all that the text does, but for the palettes that the picture shows."""
    view, names = view or table.view, board.seat_names(table)
    text = paragraphs(above, board.of_view(view, names), *below)
    # Without blank lines, so that picture and buttons fit on a phone together.
    caption = lines(above, board.rule_and_lead(view, names), *below)
    return Screen(text, rows, picture(table, view), fitted(caption))


def fitted(caption: str) -> str:
    """Drops lines from under the heading, where the oldest news is, until the caption fits."""
    kept = caption.split("\n")
    while len(html.unescape(re.sub("<[^>]*>", "", "\n".join(kept)))) > LONGEST_CAPTION:
        del kept[1]
    return "\n".join(kept)
