"""Playing by buttons, and lining up a turn."""

from dataclasses import asdict

from bot.buttons import unpack
from bot.delivery import panels
from bot.handlers.visit import Visit
from bot.screens.hand import Composing
from games.matches import news, play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match, Seat


def draft(visit: Visit, match: Match, step_count: str, packed: str) -> None:
    match, seat = lock_seat(match, visit.player)
    play.require_turn(match, visit.player, int(step_count))
    _on_this_message(visit, match)
    show_draft(match, seat, packed)


def move(visit: Visit, match: Match, step_count: str, packed: str) -> None:
    _on_this_message(visit, match)
    play.move(match, visit.player, unpack(packed), step_count=int(step_count))


def plan(visit: Visit, match: Match, round_number: str, packed: str) -> None:
    match, seat = lock_seat(match, visit.player)
    play.require_waiting(queries.table(match, visit.player).view, int(round_number))
    _on_this_message(visit, match)
    show_draft(match, seat, packed)


def line_up(visit: Visit, match: Match, round_number: str, packed: str) -> None:
    _on_this_message(visit, match)
    play.line_up(match, visit.player, unpack(packed), round_number=int(round_number))


def show_draft(
    match: Match, seat: Seat, packed: str, doubt: str = "", *, fresh: bool = False
) -> None:
    composing = Composing(match.step_count, packed, doubt)
    news.show_hand(seat, composing=asdict(composing), fresh=fresh)


def _on_this_message(visit: Visit, match: Match) -> None:
    visit.played = True
    panels.adopt(visit.chat, match, visit.message_id, photo=visit.on_photo)
