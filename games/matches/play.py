"""What a player can do in a running match."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.core.errors import GameError
from games.core.game import MOST_LINED_UP, Cause
from games.matches import news
from games.matches.dealer import Dealer, not_a_turn
from games.matches.locking import lock, lock_seat
from games.matches.models import Match
from games.matches.replay import replay
from games.players.models import Player
from games.players.services import change


def move(match: Match, player: Player, steps: Sequence[str], *, step_count: int) -> None:
    """Commits a turn, whole or up to a card that must be seen."""
    match, _seat = lock_seat(match, player)
    require_turn(match, player, step_count)
    dealer = Dealer.of(match)
    dealer.play(match.mover_seat, steps, Cause.PLAYER)
    dealer.carry_on()


def not_your_turn(match: Match) -> Refusal:
    return Refusal(
        _("It is not your turn in match %s. I'll message you when it is.") % match, "not-your-turn"
    )


def require_turn(match: Match, player: Player, step_count: int) -> None:
    if match.mover_id != player.pk:
        raise not_your_turn(match)
    require_unchanged(match, step_count)


def require_unchanged(match: Match, step_count: int) -> None:
    if step_count != match.step_count:
        raise Refusal(_("The table has changed since then."), "stale")


def require_waiting(match: Match, player: Player, round_number: int) -> None:
    if replay(match).state.round != round_number:
        raise round_over()
    if match.mover_id == player.pk:
        raise Refusal(_("It is your turn now."), "your-turn")


def round_over() -> Refusal:
    return Refusal(_("That round is over for you."), "round-over")


def may_line_up(match: Match, player: Player) -> bool:
    """Whether they wait for a turn in this round, and have room for another plan."""
    seat = match.seat_of(player)
    if seat is None or seat.number is None or len(seat.lined_up) >= MOST_LINED_UP:
        return False
    return replay(match).state.may_plan(seat.number)


def line_up(match: Match, player: Player, *turns: Sequence[str], round_number: int) -> None:
    """Keeps turns, behind any that they have, for when the player's turn comes in that round."""
    match, seat = lock_seat(match, player)
    require_waiting(match, player, round_number)
    assert seat.number is not None
    lined_up = list(seat.lined_up)
    for steps in turns:
        try:
            replay(match).state.check_plan(seat.number, steps)
        except GameError:
            raise not_a_turn() from None
        if list(steps) not in lined_up:
            lined_up.append(list(steps))
    if len(lined_up) > MOST_LINED_UP:
        text = ngettext(
            "You can line up %d turn at most. Withdraw one first.",
            "You can line up %d turns at most. Withdraw one first.",
            MOST_LINED_UP,
        )
        raise Refusal(text % MOST_LINED_UP, "plan-full")
    change(seat, lined_up=lined_up)
    news.show_hand(seat, asked=True)


def withdraw(match: Match, player: Player, *turns: Sequence[str], round_number: int) -> None:
    """Takes back those lined-up turns, and no others."""
    match, seat = lock_seat(match, player)
    require_waiting(match, player, round_number)
    kept = [steps for steps in seat.lined_up if steps not in map(list, turns)]
    if turns and kept == seat.lined_up:
        raise Refusal(_("That turn is no longer lined up."), "not-lined-up")
    change(seat, lined_up=kept)
    news.show_hand(seat, asked=True)


def go_on(match: Match, player: Player, *, seen: int) -> None:
    """Leaves a match for the next. Its news stays while its turn does."""
    match = lock(match)
    if seat := match.seat_of(player):
        if match.mover_id != player.pk:
            change(seat, seen=max(seat.seen, seen))
        news.show_hand(seat, skipped=True)


def resign(match: Match, player: Player, cause: Cause = Cause.PLAYER) -> None:
    match, seat = lock_seat(match, player)
    dealer = Dealer.of(match)
    dealer.resign(seat, cause)
    dealer.carry_on()
