"""Choosing a turn while waiting for it."""

from django.utils.translation import gettext as _

from bot.handlers.turns import on_this_message, show_draft
from bot.handlers.visit import Visit
from bot.red7.packing import unpack
from games.matches import play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match, Seat
from games.red7 import View
from games.red7.steps import written
from games.refusal import Refusal


def plan(visit: Visit, match: Match, round_number: str, packed: str) -> None:
    show_draft(*_waiting_seat(visit, match, int(round_number)), packed)


def line_up(visit: Visit, match: Match, round_number: str, packed: str) -> None:
    _waiting_seat(visit, match, int(round_number))
    play.line_up(match, visit.player, written(unpack(packed)))


def _waiting_seat(visit: Visit, match: Match, round_number: int) -> tuple[Match, Seat]:
    match, seat = lock_seat(match, visit.player)
    view: View = queries.table(match, visit.player).view
    if view.round != round_number or view.seat in view.out:
        raise Refusal(_("That round is over for you. /hand shows where you stand."))
    if view.turn == view.seat:
        raise Refusal(_("It is your turn now. Play it from your newest hand, or send /hand."))
    on_this_message(visit, match)
    return match, seat
