"""What a league or its organisers can do to a match, over the players' heads."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.core.game import Cause
from games.core.ranking import places
from games.matches import news, play, timekeeping
from games.matches.dealer import Dealer
from games.matches.endings import call_off, require_under_way
from games.matches.locking import lock, lock_seat, save, save_and_show
from games.matches.models import Match, Seat, Status
from games.matches.options import Options
from games.notices.models import Kind, Priority
from games.notices.services import waiting
from games.players.models import Group, Pace, Player

# Whoever is first to move in a match dealt just before the deadline has not stalled.
NEVER_STALLING, NEVER_STALLING_LIVE = timedelta(hours=1), timedelta(minutes=5)


def arrange(
    players: Sequence[Player],
    options: Options,
    league_name: str,
    group: Group | None,
    topic: int | None,
) -> Match:
    """Begins a league's match at once, with the players seated in that order."""
    match = Match(
        opener=players[0],
        group=group,
        topic=topic,
        league_name=league_name,
        owed_to_league=True,
        followed=False,
    )
    match.options = options
    match.save()
    # Namesakes are numbered by their seats' ids, and in a league by their own.
    by_id = sorted(players, key=lambda player: player.pk)
    seats = {player: Seat.objects.create(match=match, player=player) for player in by_id}
    match.seating = [seats[player] for player in players]
    Dealer.begin(match, draw_seats=False)
    if options.pace != Pace.LIVE:
        addresses = [player.telegram_id or 0 for player in players]
        waiting().filter(address__in=addresses, subject=match.pk).update(priority=Priority.BULK)
    return match


def decide_as_it_stands(match: Match) -> None:
    """The scores stand, but whoever used over twice an opponent's time places below them."""
    match = lock(match)
    if match.status != Status.RUNNING:
        return
    timekeeping.stop(match)
    sides = match.options.game.sides(len(match.seating))
    excused = NEVER_STALLING_LIVE if match.pace == Pace.LIVE else NEVER_STALLING
    held_up = dict.fromkeys(match.seating, 0)
    for seat in match.staying:
        own_side = next(side for side in sides if seat.number in side)
        held_up[seat] = sum(
            seat.time_used > max(2 * other.time_used, excused)
            for other in match.staying
            if other.number not in own_side
        )
        seat.stalled = bool(held_up[seat])
    _place(match, [(seat.resigned, held_up[seat], -seat.score) for seat in match.seating])
    call_off(match, Status.DECIDED)


def _place(match: Match, orders: Sequence[tuple[int, ...]]) -> None:
    for seat, place in zip(match.seating, places(orders), strict=True):
        seat.place = place


def take_out(match: Match, player: Player, cause: Cause, *, preview: bool = False) -> None:
    """Resigns the player. A preview leaves out the play that follows, which turns on the hands."""
    if not preview:
        play.resign(match, player, cause)
        return
    match, seat = lock_seat(match, player)
    seat.resigned = True
    sides, staying = match.options.game.sides(len(match.seating)), match.staying
    if sum(any(each.number in side for each in staying) for side in sides) < 2:
        _place(match, [(each.resigned,) for each in match.seating])
        call_off(match, Status.FINISHED)
    else:
        news.tell_seats([seat, *staying], Kind.HAND)
        save_and_show(match)


def cancel(match: Match) -> None:
    match = lock(match)
    require_under_way(match)
    call_off(match, Status.CANCELLED)


def overrule(match: Match, given: Mapping[int, int]) -> None:
    """Sets the places, by player, and ends the match if it runs. With none it has no result."""
    match = lock(match)
    for seat in match.seating:
        seat.place = given.get(seat.player_id)
    if match.ended_at:
        save(match)
    else:
        call_off(match, Status.DECIDED if given else Status.CANCELLED)


def give_time(match: Match, player: Player, time: timedelta) -> None:
    match, seat = lock_seat(match, player)
    if not match.timing.bank:
        raise Refusal(_("This match has no clock."), "no-clock")
    ticking = seat == match.mover_seat and not match.paused
    if ticking:
        timekeeping.stop(match)
    seat.bank += time
    if ticking:
        timekeeping.start(match)
    save_and_show(match)


def hold(match: Match, *, held: bool) -> None:
    """Pauses the match in a way that its players cannot undo, or starts it again."""
    match = lock(match)
    if match.status != Status.RUNNING:
        raise Refusal(_("Match %s is not running.") % match, "not-running")
    timekeeping.stop(match)
    match.held = held
    if not held:
        timekeeping.start(match)
    save_and_show(match)


def hand_over(match: Match, leaver: Player, heir: Player) -> None:
    """Gives a seat, with its hand and score, to someone else."""
    match = lock(match)
    seat = match.seat_of(leaver)
    if match.seat_of(heir):
        raise Refusal(
            _("%(name)s already has a seat in match %(match)s.") % {"name": heir, "match": match},
            "already-seated",
        )
    if seat is None:
        return
    paused = match.paused
    if moving := match.mover == leaver:
        timekeeping.stop(match)
    seat.player, seat.lined_up, seat.votes, seat.missed_turns = heir, [], [], 0
    # A substitute does not pay for the absence that they have come to end.
    others = max(other.time_used for other in match.seating if other != seat)
    seat.bank, seat.time_used = match.timing.bank, min(seat.time_used, others)
    if moving:
        timekeeping.begin_turn(match, seat, paused=paused)
    save(match)
    if match.status == Status.RUNNING:
        news.show_hand(seat)
        news.show_table(match)
