"""What a player can do in a running match."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.matches import news
from games.matches.dealer import Dealer
from games.matches.locking import lock_seat
from games.matches.models import Cause, Match
from games.players.models import Player
from games.refusal import Refusal


def move(match: Match, player: Player, steps: Sequence[str], *, step_count: int) -> None:
    """Commits a turn, whole or up to a card that must be seen. Raises GameError or Refusal."""
    match, _seat = lock_seat(match, player)
    move_locked(match, player, steps, step_count=step_count)


def move_locked(match: Match, player: Player, steps: Sequence[str], *, step_count: int) -> None:
    """For a caller who has the match from `lock_seat`, and has changed nothing in it."""
    require_turn(match, player, step_count)
    dealer = Dealer.of(match)
    dealer.play(match.mover_seat, steps, Cause.PLAYER)
    dealer.carry_on()


def not_your_turn(match: Match) -> Refusal:
    return Refusal(_("It is not your turn in match %s. I'll message you when it is.") % match)


def require_turn(match: Match, player: Player, step_count: int) -> None:
    if match.mover_id != player.pk:
        raise not_your_turn(match)
    if step_count != match.step_count:
        raise Refusal(_("The table has changed since then. Use your newest hand, or send /hand."))


def line_up(match: Match, player: Player, steps: Sequence[str]) -> None:
    """Keeps a turn for when the player's turn comes. No steps withdraws it."""
    match, seat = lock_seat(match, player)
    seat.lined_up = list(steps)
    seat.save()
    news.show_hand(seat)


def resign(match: Match, player: Player, cause: Cause = Cause.PLAYER) -> None:
    match, seat = lock_seat(match, player)
    dealer = Dealer.of(match)
    dealer.resign(seat, cause)
    dealer.carry_on()
