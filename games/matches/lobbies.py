"""From opening a table to the first deal."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.core.game import MAX_PLAYERS, MIN_PLAYERS
from games.matches import news, queries, reservations
from games.matches.authority import Actor, lock_hosted, require_friendly, require_not_banned
from games.matches.dealer import Dealer
from games.matches.endings import call_off
from games.matches.locking import lock, lock_lobby
from games.matches.models import UNDER_WAY, Match, Seat, Status
from games.matches.options import Options
from games.players.models import Group, Pace, Player

MOST_LOBBIES = 5
MOST_MATCHES = 50


def default_options(group: Group | None) -> Options:
    return Options(pace=Pace(group.pace)) if group else Options()


def open_table(
    opener: Player,
    options: Options,
    group: Group | None = None,
    topic: int | None = None,
    rematch_of: Match | None = None,
    league_name: str = "",
    practice: bool = False,
) -> Match:
    """Opens a lobby, and seats its opener if a hand could reach them."""
    require_not_banned(opener)
    waiting = Match.objects.filter(opener=opener, status=Status.LOBBY)
    if not practice and waiting.count() >= MOST_LOBBIES:
        text = ngettext(
            "You already have %d table waiting to begin. Begin or cancel one first.",
            "You already have %d tables waiting to begin. Begin or cancel one first.",
            MOST_LOBBIES,
        )
        raise Refusal(text % MOST_LOBBIES, "too-many-lobbies")
    match = Match(opener=opener, group=group, topic=topic, rematch_of=rematch_of, practice=practice)
    match.league_name, match.owed_to_league = league_name, bool(league_name)
    _save_options(match, options)
    if practice or opener.reach == Player.Reach.OPEN:
        _seat_player(match, opener)
    if not practice:
        news.show_lobby(match)
    return match


def change_options(match: Match, by: Actor, text: str) -> None:
    match = lock_hosted(match, by)
    require_friendly(match)
    _save_options(match, match.options.changed(text))
    reservations.show(match, choosing=True, tapped=True)


def _save_options(match: Match, options: Options) -> None:
    options.require_installed()
    match.options = options
    match.wake_at = timezone.now() + match.timing.lobby_life
    match.save()


def join(match: Match, player: Player, *, league_agrees: bool = False) -> None:
    """A league's table is joined through its league, which checks the player first, and deals.

    Any other deals by itself when its last seat is taken, or its last challenge accepted.
    """
    match = lock_lobby(match)
    require_not_banned(player)
    if not league_agrees:
        require_friendly(match)
    require_room(match, player)
    _seat_player(match, player)
    reservations.answer(match, player, reservations.Answer.ACCEPTED)
    all_answered = match.challenges.exists() and not reservations.awaited(match).exists()
    if not match.league_name and (all_answered or len(match.seating) == MAX_PLAYERS):
        deal(match)
    else:
        # Without a group, only a new message tells the others that someone has come.
        reservations.show(match, fresh=match.group is None)


def has_room(match: Match, player: Player) -> bool:
    room = not match.seat_of(player) and len(match.seating) < MAX_PLAYERS
    return room and reservations.admits(match, player)


def require_room(match: Match, player: Player) -> None:
    if match.seat_of(player):
        raise Refusal(
            _("You already have a seat at table %s. Wait for it to begin.") % match,
            "already-seated",
        )
    reservations.require_admitted(match, player)
    if len(match.seating) >= MAX_PLAYERS:
        raise Refusal(_("Table %s is full.") % match, "table-full")


def _seat_player(match: Match, player: Player) -> None:
    if queries.under_way(player).count() >= MOST_MATCHES:
        text = ngettext(
            "You are already in %d match. Finish one first.",
            "You are already in %d matches. Finish one first.",
            MOST_MATCHES,
        )
        raise Refusal(text % MOST_MATCHES, "too-many-matches")
    match.seating = [*match.seating, Seat.objects.create(match=match, player=player)]


def leave(match: Match, player: Player) -> None:
    match = lock(match)
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal(_("You have no seat at table %s.") % match, "no-seat")
    if match.status == Status.RUNNING:
        raise Refusal(_("Match %s has begun.") % match, "resign-instead")
    match = lock_lobby(match)
    news.show_lobby(match)
    match.seating = [other for other in match.seating if other != seat]
    seat.delete()
    if player != match.opener:
        reservations.answer(match, player, reservations.Answer.DECLINED)
    reservations.show_invitations(match)
    if not match.people:
        call_off(match, Status.CANCELLED)
    elif match.opener == player:
        match.opener = match.people[0].player
        match.save()


def begin(match: Match, by: Actor, *, league_agrees: bool = False) -> None:
    """A league's table is begun through its league, which records who plays."""
    match = lock_hosted(match, by)
    if not league_agrees:
        require_friendly(match)
    if len(match.seating) < MIN_PLAYERS or not match.people:
        raise Refusal(
            _("A match takes two to four players. Wait for someone to join."), "too-few-players"
        )
    deal(match)


def deal(match: Match) -> None:
    """For a caller who holds the lock and has the right."""
    if match.group is None:
        news.show_lobby(match)
    reservations.close(match)
    Dealer.begin(match)


def rematch_of(old: Match, player: Player) -> Match | None:
    """The rematch that someone has already opened, if any."""
    old = lock(old)
    if old.seat_of(player) is None:
        raise Refusal(_("A rematch is for those who played."), "not-a-player")
    if old.status in UNDER_WAY:
        raise Refusal(_("Match %s is not over yet.") % old, "not-over")
    return old.rematches.filter(status__in=UNDER_WAY).first()
