"""Banning and renaming a person, and taking them out of everything."""

from django.utils.translation import gettext as _

from games.accounts import signing_in
from games.common.refusal import Refusal
from games.core.game import Cause
from games.leagues.models import League
from games.leagues.queries import of_player
from games.leagues.services import acts, aliases, members
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.matches import challenges, lobbies, officials, queries
from games.matches.locking import lock_each
from games.matches.models import Status
from games.notices.models import Kind
from games.notices.services import tell
from games.players import fingerprints
from games.players.models import Player
from games.players.search import folded
from games.players.services import change, tidy


def own_leagues(player: Player) -> list[League]:
    """Those that they belong to or run, in the order in which leagues are locked."""
    return list(of_player(player))


def withdraw(player: Player, cause: Cause, by: By = acts.ITSELF, verb: str = "left") -> None:
    """Takes the player out of every league, lobby and match. They go on without them."""
    for league in own_leagues(player):
        members.drop(lock(league, acts.ITSELF), player, by, verb, cause)
    signing_in.shut_out(player)
    for match in lock_each(queries.under_way(player)):
        if match.status == Status.LOBBY:
            lobbies.leave(match, player)
        else:
            officials.take_out(match, player, cause, preview=by.preview)
    challenges.drop(player)


def record(player: Player, by: By, verb: str, kind: Kind) -> None:
    """Keeps what the operator did to an account, and tells its owner with the reason."""
    act = acts.record(None, verb, by, about=player)
    tell(player.telegram_id, kind, act=act.pk)


def _locked(player: Player, by: By) -> Player:
    require_operator(by)
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def ban(player: Player, by: By) -> None:
    player = _locked(player, by)
    if player.banned:
        raise Refusal(_("Already banned."), "already-banned")
    change(player, banned=True)
    record(player, by, "banned", Kind.BANNED)
    withdraw(player, Cause.ORGANISER, by, "banned")


def lift_ban(player: Player, by: By) -> None:
    player = _locked(player, by)
    if not player.banned:
        raise Refusal(_("Not banned."), "not-banned")
    change(player, banned=False)
    fingerprints.former_selves(player.telegram_id).update(banned=False)
    record(player, by, "ban-lifted", Kind.BAN_LIFTED)


def rename(player: Player, by: By, name: str) -> None:
    """With no name, theirs follows Telegram again from their next message."""
    player = _locked(player, by)
    aliases.keep(player)
    new = tidy(name) or player.name
    change(player, name=new, folded=folded(new), renamed=bool(tidy(name)))
    record(player, by, "renamed" if player.renamed else "unrenamed", Kind.RENAMED)
