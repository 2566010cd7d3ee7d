"""Playing by buttons, and lining up a turn while waiting for it."""

from dataclasses import asdict

from bot.catalogue import PRESENTERS
from bot.delivery import panels
from bot.handlers.request import ChatRequest
from bot.red7.packing import unpack
from bot.ui.composing import Composing
from games.matches import news, play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match, Seat
from games.notices.models import Kind
from games.red7.steps import written


def draft(request: ChatRequest, match: Match, step_count: str, packed: str) -> None:
    match, seat = lock_seat(match, request.player)
    play.require_turn(match, request.player, int(step_count))
    _on_this_message(request, match)
    show_draft(match, seat, packed)


def move(request: ChatRequest, match: Match, step_count: str, packed: str) -> None:
    _on_this_message(request, match)
    steps = PRESENTERS[match.game].unpack(packed)
    play.move(match, request.player, steps, step_count=int(step_count))


def plan(request: ChatRequest, match: Match, round_number: str, packed: str) -> None:
    match, seat = lock_seat(match, request.player)
    play.require_waiting(match, request.player, int(round_number))
    if seat.number in queries.table(match, request.player).view.out:
        raise play.round_over()
    _on_this_message(request, match)
    show_draft(match, seat, packed)


def line_up(request: ChatRequest, match: Match, round_number: str, packed: str) -> None:
    if packed:
        play.line_up(match, request.player, written(unpack(packed)), round_number=int(round_number))
    else:
        # Buttons of 0.1.0 withdraw without naming a turn. Only the newest hand shows the one meant.
        match, seat = lock_seat(match, request.player)
        hand = panels.find(request.chat, match.pk, Kind.HAND)
        shown = seat.lined_up if hand and hand.message_id == request.message_id else []
        play.withdraw(match, request.player, shown, round_number=int(round_number))
    _on_this_message(request, match)


def withdraw(request: ChatRequest, match: Match, round_number: str, packed: str) -> None:
    play.withdraw(match, request.player, written(unpack(packed)), round_number=int(round_number))
    _on_this_message(request, match)


def show_draft(
    match: Match, seat: Seat, packed: str, doubt: str = "", *, fresh: bool = False
) -> None:
    composing = Composing(match.step_count, packed, doubt)
    news.show_hand(seat, composing=asdict(composing), fresh=fresh)


def _on_this_message(request: ChatRequest, match: Match) -> None:
    request.played = True
    panels.adopt(request.chat, match, request.message_id, photo=request.on_photo)
