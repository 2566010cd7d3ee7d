"""Every change to a match starts by locking its row, inside the caller's transaction."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.matches import news
from games.matches.models import Match, Seat, Status
from games.players.models import Player


def lock(match: Match | int) -> Match:
    """The match as it is now, held until the transaction ends."""
    if isinstance(match, Match) and match.read_locked:
        return match
    (locked,) = lock_each(Match.objects.filter(pk=match if isinstance(match, int) else match.pk))
    return locked


def lock_each(matches: QuerySet[Match]) -> list[Match]:
    # Always in one order, so that two transactions cannot wait for each other.
    locked = matches.select_related("group").select_for_update(no_key=True, of=["self"])
    return list(locked.order_by("pk"))


def lock_for_move(**where: object) -> list[Match]:
    """For one request, which then passes this copy to every service: none reads it again."""
    matches = lock_each(Match.objects.filter(**where))
    for match in matches:
        match.read_locked = True
    return matches


def lock_turns(player: Player) -> list[Match]:
    """The matches that wait for them, the longest first."""
    return sorted(lock_for_move(mover=player), key=lambda match: str(match.turn_began))


def save(match: Match) -> None:
    """Writes a locked match back, with its seats."""
    for row in (match, *match.seating):
        row.save(force_update=True)


def save_and_show(match: Match) -> None:
    """For a change between turns, as to the clock, which the mover's hand and the table show."""
    save(match)
    news.show_hand(match.mover_seat)
    news.show_table(match)


def lock_lobby(match: Match) -> Match:
    match = lock(match)
    if match.status == Status.RUNNING:
        raise Refusal(_("Match %s has already begun.") % match, "begun")
    if match.status != Status.LOBBY:
        raise Refusal(_("Table %s is closed.") % match, "table-closed")
    return match


def lock_seat(match: Match, player: Player) -> tuple[Match, Seat]:
    """A running match, and the seat of a player who is still in it."""
    match = lock(match)
    return match, playing_seat(match, player)


def playing_seat(match: Match, player: Player) -> Seat:
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal(_("You are not playing in match %s.") % match, "not-playing")
    if match.status == Status.LOBBY:
        raise Refusal(
            _("Match %s has not begun. Your hand comes when it does.") % match, "not-begun"
        )
    if match.status != Status.RUNNING:
        raise Refusal(_("Match %s is over.") % match, "over")
    if seat.resigned:
        raise Refusal(_("You have left match %s.") % match, "left-match")
    return seat
