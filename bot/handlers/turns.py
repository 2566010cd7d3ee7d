"""Playing by buttons."""

from dataclasses import asdict

from bot.catalogue import PRESENTERS
from bot.delivery import panels
from bot.handlers.visit import Visit
from bot.ui.composing import Composing
from games.matches import news, play
from games.matches.locking import lock_seat
from games.matches.models import Match, Seat


def draft(visit: Visit, match: Match, step_count: str, packed: str) -> None:
    match, seat = lock_seat(match, visit.player)
    play.require_turn(match, visit.player, int(step_count))
    on_this_message(visit, match)
    show_draft(match, seat, packed)


def move(visit: Visit, match: Match, step_count: str, packed: str) -> None:
    on_this_message(visit, match)
    steps = PRESENTERS[match.game].unpack(packed)
    play.move(match, visit.player, steps, step_count=int(step_count))


def show_draft(
    match: Match, seat: Seat, packed: str, doubt: str = "", *, fresh: bool = False
) -> None:
    composing = Composing(match.step_count, packed, doubt)
    news.show_hand(seat, composing=asdict(composing), fresh=fresh)


def on_this_message(visit: Visit, match: Match) -> None:
    visit.played = True
    panels.adopt(visit.chat, match, visit.message_id, photo=visit.on_photo)
