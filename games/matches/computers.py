"""Computer players in matches, and the other thinking that players can ask for.

The thinking itself is done elsewhere, from the views that these give out.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.core.game import CHOSEN, MAX_PLAYERS, Level
from games.matches import lobbies, news, play, reservations
from games.matches.authority import Actor, lock_hosted, require_friendly, require_not_banned
from games.matches.dealer import Dealer
from games.matches.endings import call_off
from games.matches.locking import lock, lock_seat
from games.matches.models import UNDER_WAY, Match, Request, Seat, Status
from games.matches.options import Options
from games.matches.replay import record, replay
from games.notices.models import Kind
from games.players.models import Player


def add(match: Match, by: Actor, level: Level) -> None:
    match = lock_hosted(match, by)
    require_friendly(match)
    if reservations.free_seats(match) < 1:
        raise Refusal(_("Table %s is full.") % match, "table-full-now")
    _seat(match, level)
    reservations.show(match, tapped=True)


def _seat(match: Match, level: Level) -> None:
    # Nobody has two seats in a match, so each level has a player for every seat it may fill.
    copies = (Player.objects.get_or_create(level=level, name=str(n))[0] for n in range(MAX_PLAYERS))
    player = next(copy for copy in copies if not match.seat_of(copy))
    match.seating = [*match.seating, Seat.objects.create(match=match, player=player)]


def remove_all(match: Match, by: Actor) -> None:
    match = lock_hosted(match, by)
    match.seats.exclude(player__level="").delete()
    reservations.show(match, tapped=True)


def levels(match: Match) -> list[Level]:
    return [Level(seat.player.level) for seat in match.seating if seat.player.level]


def practise(player: Player, options: Options, opponents: Sequence[Level]) -> None:
    if not 0 < len(opponents) < MAX_PLAYERS:
        raise Refusal(
            _("That is more computers than seats. A table has up to 4 players."),
            "too-many-computers",
        )
    match = lobbies.open_table(player, options, practice=True)
    for level in opponents:
        _seat(match, level)
    Dealer.begin(match)
    news.tell_seats(match.people, Kind.HAND, asked=True)


def to_move() -> QuerySet[Match]:
    return Match.objects.filter(mover__in=Player.objects.filter(level__in=[*Level]))


def take_turn(pk: int, step_count: int, steps: Sequence[str]) -> None:
    """Plays what was thought out, unless the table has changed meanwhile."""
    match = lock(pk)
    if match.mover is None or match.step_count != step_count:
        return
    if not match.mover.level:
        raise play.not_your_turn(match)
    if not match.people:
        call_off(match, Status.ABANDONED)
    else:
        play.move(match, match.mover, steps, step_count=step_count)


def give_up_turn(pk: int) -> None:
    """A fault in the thinking must not stall a match."""
    match = lock(pk)
    if match.mover and match.mover.level:
        take_turn(pk, match.step_count, [replay(match).state.giving_up])


def ask_for_hint(match: Match, player: Player) -> None:
    match, seat = lock_seat(match, player)
    if not match.practice:
        raise Refusal(_("Hints are for practice matches."), "not-practice")
    play.require_turn(match, player, match.step_count)
    news.thinking_wanted.set()
    seat.request = Request.HINT
    seat.save()


def ask_for_review(match: Match, player: Player) -> bool:
    """Gives whether the player has to wait for it."""
    match = lock(match)
    require_not_banned(player)
    seat = match.seat_of(player)
    if seat is None or match.begun_at is None:
        raise Refusal(_("A review is for those who played in the match."), "not-played")
    if match.status in UNDER_WAY:
        raise Refusal(
            _("Match %s is still going on. Ask again when it is over.") % match, "not-over"
        )
    if seat.review is not None:
        news.tell_seats([seat], Kind.REVIEW)
        return False
    news.thinking_wanted.set()
    seat.request = Request.REVIEW
    seat.save()
    return True


def requests() -> QuerySet[Seat]:
    return Seat.objects.filter(request__gt="")


class Decision(NamedTuple):
    """A step that a player chose, what they knew, and the round's steps from that one on."""

    round: int
    number: int
    view: Any
    history: Sequence[Any]
    played: Sequence[str]


def decisions(seat: Seat) -> Iterator[Decision]:
    written, number = record(seat.match), 0
    chosen = set(seat.steps.filter(cause__in=CHOSEN).values_list("number", flat=True))
    for played, (state, _left) in zip(written.rounds, written.referee(), strict=True):
        for index, step in enumerate(played.steps):
            if number in chosen and state.turn == seat.number:
                view = state.view(seat.number)
                yield Decision(state.round, number, view, state.history, played.steps[index:])
            state, number = state.then(step), number + 1
