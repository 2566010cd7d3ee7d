"""What a player can do in a running match."""

from django.utils.translation import gettext as _

from games import red7
from games.matches import news
from games.matches.dealer import Dealer
from games.matches.locking import lock_seat
from games.matches.models import Cause, Match
from games.players.models import Player
from games.red7.steps import Steps
from games.refusal import Refusal


def move(match: Match, player: Player, steps: Steps, *, step_count: int) -> None:
    """Commits a turn, whole or up to the draw of a 3. Raises IllegalStep or Refusal."""
    match, seat = lock_seat(match, player)
    require_turn(match, player, step_count)
    dealer = Dealer.of(match)
    turn = red7.Draft.of(dealer.view(seat), steps).finished()
    dealer.play(seat, turn.steps, Cause.PLAYER)
    dealer.carry_on()


def require_turn(match: Match, player: Player, step_count: int) -> None:
    if match.mover_id != player.pk:
        raise Refusal(_("It is not your turn in match %s. I'll message you when it is.") % match)
    if step_count != match.step_count:
        raise Refusal(_("The table has changed since then. Use your newest hand, or send /hand."))


def line_up(match: Match, player: Player, steps: Steps, *, round_number: int) -> None:
    """Keeps a turn for when the player's turn comes. No steps withdraws it."""
    match, seat = lock_seat(match, player)
    require_waiting(Dealer.of(match).view(seat), round_number)
    seat.lined_up = [str(step) for step in steps]
    seat.save()
    news.show_hand(seat)


def require_waiting(view: red7.View, round_number: int) -> None:
    if view.round != round_number or view.seat in view.out:
        raise Refusal(_("That round is over for you. /hand shows where you stand."))
    if view.turn == view.seat:
        raise Refusal(_("It is your turn now. Play it from your newest hand, or send /hand."))


def resign(match: Match, player: Player, cause: Cause = Cause.PLAYER) -> None:
    match, seat = lock_seat(match, player)
    dealer = Dealer.of(match)
    dealer.play(seat, (red7.Step(red7.Verb.RESIGN, seat=seat.number),), cause)
    dealer.carry_on()
