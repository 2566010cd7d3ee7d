"""Banning, renaming and forgetting a person."""

from django.utils.translation import gettext as _

from games.leagues import members, signing_in
from games.leagues.models import Member
from games.matches import lobbies, play, queries
from games.matches.locking import lock_each
from games.matches.models import Cause, Status
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.notices.services import tell
from games.players.models import Player
from games.players.services import change, tidy
from games.refusal import Refusal


def withdraw(player: Player, cause: Cause) -> None:
    """Takes the player out of every league, lobby and match. They go on without them."""
    belongs = player.memberships.filter(status__in=(Member.Status.ACTIVE, Member.Status.PENDING))
    for member in belongs.order_by("league"):
        members.leave(member.league, player, cause)
    signing_in.shut_out(player)
    for match in lock_each(queries.under_way(player)):
        if match.status == Status.LOBBY:
            lobbies.leave(match, player)
        else:
            play.resign(match, player, cause)


def ban(player: Player) -> None:
    if player.banned:
        raise Refusal(_("Already banned."))
    change(player, banned=True)
    withdraw(player, Cause.ORGANISER)
    tell(player.telegram_id, Kind.BANNED)


def lift_ban(player: Player) -> None:
    if not player.banned:
        raise Refusal(_("Not banned."))
    change(player, banned=False)


def rename(player: Player, name: str) -> None:
    """With no name, theirs follows Telegram again from their next message."""
    change(player, name=tidy(name) or player.name, renamed=bool(tidy(name)))
    tell(player.telegram_id, Kind.RENAMED)


def forget(player: Player) -> None:
    """Leaves a nameless player in their seats, so that other people's results stay whole."""
    withdraw(player, Cause.PLAYER)
    player.organises.clear()
    Notice.objects.filter(address=player.telegram_id or 0).delete()
    # A ban would mean nothing if its id could be wiped.
    kept_id = player.telegram_id if player.banned else None
    Player(pk=player.pk, telegram_id=kept_id, banned=player.banned).save()
