"""Cancelling and pausing, which take the agreement of the players."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.matches import news, timekeeping
from games.matches.authority import require_friendly
from games.matches.endings import call_off
from games.matches.locking import lock_seat, save, save_and_show
from games.matches.models import Match, Proposal, Seat, Status
from games.notices.models import Kind
from games.players.models import Player


def agree(match: Match, player: Player, proposal: Proposal, *, answering: bool = False) -> int:
    """Proposes, or agrees. Gives the number of players who have yet to agree."""
    match, seat = lock_seat(match, player)
    if proposal == Proposal.CANCEL:
        require_friendly(match)
    if proposal == Proposal.PAUSE and match.paused:
        raise Refusal(_("Match %s is already paused.") % match, "already-paused")
    if proposal == Proposal.PAUSE and not match.timing.bank:
        raise Refusal(_("Match %s has no clock, so there is nothing to pause.") % match, "no-clock")
    proposed = bool(voters(match, proposal))
    if answering:
        _require_proposed(match, proposal)
    seat.votes = sorted({*seat.votes, proposal})
    seat.save()
    abandoned = proposal == Proposal.CANCEL and seat != match.mover_seat and is_abandoned(match)
    needed = _remaining(match) if abandoned else match.people
    missing = [other for other in needed if proposal not in other.votes]
    if missing:
        if not proposed:
            news.tell_others(match, seat, Kind.PROPOSAL, proposal=proposal, by=seat.number)
        news.show_table(match)
    elif proposal == Proposal.CANCEL:
        call_off(match, Status.ABANDONED if abandoned else Status.CANCELLED)
    else:
        carry_pause(match)
    return len(missing)


def unanimous(match: Match) -> set[Proposal]:
    votes = [seat.votes for seat in match.people]
    return {each for each in Proposal if votes and all(each in given for given in votes)}


def carry_pause(match: Match) -> None:
    """For a locked match whose players have all agreed to it."""
    _withdraw(match, Proposal.PAUSE)
    timekeeping.stop(match)
    news.tell_seats(match.staying, Kind.PAUSED)
    save_and_show(match)


def decline(match: Match, player: Player, proposal: Proposal) -> None:
    match, seat = lock_seat(match, player)
    _require_proposed(match, proposal)
    _withdraw(match, proposal)
    save(match)
    news.tell_others(match, seat, Kind.DECLINED, proposal=proposal, by=seat.number)
    news.show_table(match)


def resume(match: Match, player: Player) -> None:
    """Any one player ends a pause, so that nobody can be kept waiting by it."""
    match, seat = lock_seat(match, player)
    if not match.paused:
        raise Refusal(_("Match %s is not paused.") % match, "not-paused")
    if match.held:
        require_friendly(match)
    timekeeping.start(match)
    news.tell_seats(match.staying, Kind.RESUMED, by=seat.number)
    save_and_show(match)


def voters(match: Match, proposal: Proposal) -> list[Seat]:
    return [seat for seat in match.staying if proposal in seat.votes]


def is_abandoned(match: Match) -> bool:
    if match.runs_from is None or (match.clock and not match.overdue):
        return False
    return timezone.now() - match.runs_from >= match.timing.abandoned_after


def _remaining(match: Match) -> list[Seat]:
    """Those who still use the bot, apart from the mover whom they are waiting for."""
    lately = timezone.now() - match.timing.abandoned_after
    others = (seat for seat in match.people if seat != match.mover_seat)
    return [seat for seat in others if seat.player.last_seen >= lately]


def _require_proposed(match: Match, proposal: Proposal) -> None:
    if not voters(match, proposal):
        raise Refusal(_("That proposal has lapsed."), "lapsed")


def _withdraw(match: Match, proposal: Proposal) -> None:
    for seat in match.seating:
        seat.votes = [vote for vote in seat.votes if vote != proposal]
