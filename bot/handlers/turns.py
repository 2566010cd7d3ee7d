"""Playing by buttons, and lining up a turn while waiting for it."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.handlers.request import ChatRequest
from bot.models import Sitting
from bot.red7.packing import unpack
from bot.ui.composing import Composing
from games.common.refusal import Refusal
from games.core.game import Cause
from games.matches import news, play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match, Seat, Step
from games.red7.steps import written


def draft(request: ChatRequest, match: Match, step_count: str, packed: str) -> None:
    match, seat = lock_seat(match, request.player)
    play.require_turn(match, request.player, int(step_count))
    request.played = True
    show_draft(match, seat, packed)


def move(request: ChatRequest, match: Match, step_count: str, packed: str) -> None:
    request.played = True
    if int(step_count) < match.step_count and _played(request, match, int(step_count)):
        raise Refusal(_("You have already played that turn."))
    steps = PRESENTERS[match.game].unpack(packed)
    play.move(match, request.player, steps, step_count=int(step_count))


def _played(request: ChatRequest, match: Match, number: int) -> bool:
    own = Step.objects.filter(round__match=match, seat__player=request.player, cause=Cause.PLAYER)
    return own.filter(number=number).exists()


def plan(request: ChatRequest, match: Match, round_number: str, packed: str) -> None:
    match, seat = lock_seat(match, request.player)
    play.require_waiting(match, request.player, int(round_number))
    if seat.number in queries.table(match, request.player).view.out:
        raise play.round_over()
    request.played = True
    show_draft(match, seat, packed)


def line_up(request: ChatRequest, match: Match, round_number: str, *packed: str) -> None:
    if turns := _turns(packed):
        play.line_up(match, request.player, *turns, round_number=int(round_number))
    else:
        # Buttons of 0.1.0 withdraw without naming a turn. Only the newest hand shows the one meant.
        match, seat = lock_seat(match, request.player)
        live = Sitting.objects.filter(chat=request.chat, message_id=request.message_id)
        shown = seat.lined_up if live.exists() else []
        play.withdraw(match, request.player, *shown, round_number=int(round_number))
    request.played = True


def withdraw(request: ChatRequest, match: Match, round_number: str, *packed: str) -> None:
    """With no turn named, it only leads back to the waiting screen."""
    play.withdraw(match, request.player, *_turns(packed), round_number=int(round_number))
    request.played = True


def _turns(packed: tuple[str, ...]) -> list[list[str]]:
    return [written(unpack(each)) for each in packed if each]


def show_draft(match: Match, seat: Seat, packed: str, doubt: str = "") -> None:
    composing = asdict(Composing(match.step_count, packed, doubt))
    first_screen = not packed and match.mover_id == seat.player_id
    news.show_hand(seat, asked=True, composing=None if first_screen else composing)
