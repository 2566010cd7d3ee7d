"""Choosing a turn while waiting for it."""

from bot.delivery import panels
from bot.handlers.turns import on_this_message, show_draft
from bot.handlers.visit import Visit
from bot.red7.packing import unpack
from games.matches import play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match
from games.notices.kinds import Kind
from games.red7.steps import written


def plan(visit: Visit, match: Match, round_number: str, packed: str) -> None:
    match, seat = lock_seat(match, visit.player)
    play.require_waiting(match, visit.player, int(round_number))
    if seat.number in queries.table(match, visit.player).view.out:
        raise play.round_over()
    on_this_message(visit, match)
    show_draft(match, seat, packed)


def line_up(visit: Visit, match: Match, round_number: str, packed: str) -> None:
    if packed:
        play.line_up(match, visit.player, written(unpack(packed)), round_number=int(round_number))
    else:
        # Buttons of 0.1.0 withdraw without naming a turn. Only the newest hand shows the one meant.
        match, seat = lock_seat(match, visit.player)
        hand = panels.find(visit.chat, match, Kind.HAND)
        shown = seat.lined_up if hand and hand.message_id == visit.message_id else []
        play.withdraw(match, visit.player, shown, round_number=int(round_number))
    on_this_message(visit, match)


def withdraw(visit: Visit, match: Match, round_number: str, packed: str) -> None:
    play.withdraw(match, visit.player, written(unpack(packed)), round_number=int(round_number))
    on_this_message(visit, match)
