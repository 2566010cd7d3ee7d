"""Choosing a turn while waiting for it."""

from bot.delivery import panels
from bot.handlers.request import ChatRequest
from bot.handlers.turns import on_this_message, show_draft
from bot.red7.packing import unpack
from games.matches import play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match
from games.notices.models import Kind
from games.red7.steps import written


def plan(request: ChatRequest, match: Match, round_number: str, packed: str) -> None:
    match, seat = lock_seat(match, request.player)
    play.require_waiting(match, request.player, int(round_number))
    if seat.number in queries.table(match, request.player).view.out:
        raise play.round_over()
    on_this_message(request, match)
    show_draft(match, seat, packed)


def line_up(request: ChatRequest, match: Match, round_number: str, packed: str) -> None:
    if packed:
        play.line_up(match, request.player, written(unpack(packed)), round_number=int(round_number))
    else:
        # Buttons of 0.1.0 withdraw without naming a turn. Only the newest hand shows the one meant.
        match, seat = lock_seat(match, request.player)
        hand = panels.find(request.chat, match, Kind.HAND)
        shown = seat.lined_up if hand and hand.message_id == request.message_id else []
        play.withdraw(match, request.player, shown, round_number=int(round_number))
    on_this_message(request, match)


def withdraw(request: ChatRequest, match: Match, round_number: str, packed: str) -> None:
    play.withdraw(match, request.player, written(unpack(packed)), round_number=int(round_number))
    on_this_message(request, match)
