"""Every change to a league starts by locking its row. Its matches are locked after it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues.models import League, Season
from games.leagues.services.acts import ITSELF, By
from games.matches.authority import require_not_banned
from games.players.models import Player


def lock(
    league: League | int, by: By, *, group_admins: bool = False, archived: bool = False
) -> League:
    """The league as it is now, if they may run it. It is looked at again after the transaction."""
    pk = league if isinstance(league, int) else league.pk
    League.objects.filter(pk=pk).update(wake_at=timezone.now())
    found = League.objects.select_related("group").filter(pk=pk).first()
    if found is None:
        raise Refusal(_("That league no longer exists."), "league-gone")
    if by.player and not by.account:
        require_not_banned(by.player)
        if not found.organisers.contains(by.player):
            if not (group_admins and found.group):
                raise Refusal(_("That is for the league's organisers."), "not-organiser")
            if not by.is_admin(found.group):
                raise Refusal(
                    _("That is for the league's organisers and the group's admins."),
                    "not-organiser",
                )
    if by != ITSELF and not archived:
        _require_not_archived(found)
    return found


def _require_not_archived(league: League) -> None:
    if league.archived_at:
        raise Refusal(_("%s is archived.") % league, "archived")


def lock_for(league: League | int, player: Player) -> League:
    """For what anyone may do for themselves."""
    league = lock(league, ITSELF)
    require_not_banned(player)
    _require_not_archived(league)
    return league


def require_operator(by: By) -> None:
    if not by.account:
        raise Refusal(_("That is for the operator of this bot."), "not-operator")


def season_in_play(league: League) -> Season:
    season = league.season
    if season is None or season.status != Season.Status.PLAYING:
        raise Refusal(_("No season of %s is in play.") % league, "no-season")
    return season
