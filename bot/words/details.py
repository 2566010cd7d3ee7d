"""One tap from a hand: the contract, the racks and the seals, and every move."""

from django.utils.translation import gettext as _

from bot.ui import details, status
from bot.ui.buttons import Action, Button, match_button
from bot.ui.details import MOVES
from bot.ui.illustrated import fitted
from bot.ui.screen import Screen, lines
from bot.words import board
from bot.words.board import Table
from bot.words.story import TELLER
from games.matches import queries

DEAL = "deal"


def button(table: Table) -> Button:
    return details.link(_("Details"), table.match, DEAL)


def page(table: Table, name: str) -> Screen:
    shown = MOVES if name.startswith(MOVES) else DEAL
    if shown == MOVES:
        told = TELLER.whole(table, queries.missed(table), status.seat_names(table))
        title, (body, row) = _("The moves"), details.moves(table.match, told, name)
    else:
        facts = board.scene(table).caption, board.held(table), status.time_used(table)
        title, body = _("The deal"), lines(*facts, status.sealed(table))
        row = [match_button(_("Rules"), Action.RULES, table.match)]
    text = lines(details.heading(table, title, board.stage(table.view)), body)
    tabs = details.tabs(table.match, {DEAL: _("The deal"), MOVES: _("Moves")}, shown)
    return Screen(text, [row, tabs], board.picture(table), fitted(text))


def seals(table: Table) -> str:
    """Of the deals so far, and their salt once the match is over."""
    match = table.match
    deals = match.rounds.order_by("number").values_list("number", "seal")
    return lines(
        details.heading(table, _("The seals"), None),
        *(
            "🔒 "
            + _("Deal %(number)d: %(seal)s") % {"number": number, "seal": f"<code>{seal}</code>"}
            for number, seal in deals
        ),
        status.salt(match) if match.ended_at else status.watch(match),
    )
