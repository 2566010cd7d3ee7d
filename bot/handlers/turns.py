"""Playing by buttons."""

from dataclasses import asdict

from bot.catalogue import PRESENTERS
from bot.delivery import panels
from bot.handlers.request import ChatRequest
from bot.ui.composing import Composing
from games.matches import news, play
from games.matches.locking import lock_seat
from games.matches.models import Match, Seat


def draft(request: ChatRequest, match: Match, step_count: str, packed: str) -> None:
    match, seat = lock_seat(match, request.player)
    play.require_turn(match, request.player, int(step_count))
    on_this_message(request, match)
    show_draft(match, seat, packed)


def move(request: ChatRequest, match: Match, step_count: str, packed: str) -> None:
    on_this_message(request, match)
    steps = PRESENTERS[match.game].unpack(packed)
    play.move(match, request.player, steps, step_count=int(step_count))


def show_draft(
    match: Match, seat: Seat, packed: str, doubt: str = "", *, fresh: bool = False
) -> None:
    composing = Composing(match.step_count, packed, doubt)
    news.show_hand(seat, composing=asdict(composing), fresh=fresh)


def on_this_message(request: ChatRequest, match: Match) -> None:
    request.played = True
    panels.adopt(request.chat, match, request.message_id, photo=request.on_photo)
