"""Lining up turns while waiting."""

from django.utils.translation import gettext as _

from bot.red7.board import Table
from bot.red7.choices import described
from bot.red7.packing import pack
from bot.ui.buttons import Action, match_button
from bot.ui.screen import Rows
from games.matches.models import Seat
from games.red7.steps import parse_steps


def dropped(seat: Seat) -> str | None:
    text = _("When your turn came, I saw that the turn you lined up would no longer keep you in.")
    return text if seat.lined_up else None


def offer(table: Table, seat: Seat) -> tuple[str, Rows]:
    """For the first screen of a player who is in the round, and whose turn it is not."""
    match, view = table.match, table.view
    if not seat.lined_up:
        return "", [[match_button(_("Line up my next turn"), Action.PLAN, match, view.round, "")]]
    steps = parse_steps(seat.lined_up)
    lined_up = _("📌 Lined up, if it still keeps you in: %s.") % described(steps)
    withdraw = match_button(_("Withdraw it"), Action.WITHDRAW, match, view.round, pack(steps))
    return lined_up, [[withdraw]]
