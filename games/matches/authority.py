"""Who may do what to a table or a match."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.matches.locking import lock_lobby
from games.matches.models import Match
from games.players.models import Group, Player


@dataclass(frozen=True)
class Actor:
    """Whoever asks. Only the chat knows a group's admins, and is asked only when it matters."""

    player: Player
    is_admin: Callable[[Group], bool] = lambda _group: False

    def oversees(self, match: Match) -> bool:
        return match.group is not None and self.is_admin(match.group)


def lock_hosted(match: Match, by: Actor) -> Match:
    """A lobby that the actor may begin, change or cancel."""
    match = lock_lobby(match)
    require_not_banned(by.player)
    if match.opener_id != by.player.pk and not by.oversees(match):
        raise Refusal(
            _("Only whoever opened the table, or a group admin, can do that. Ask them."), "not-host"
        )
    return match


def require_not_banned(player: Player) -> None:
    # The caller's copy of the row may be older than the ban.
    if Player.objects.filter(pk=player.pk, banned=True).exists():
        raise Refusal(_("The operator of this bot has banned you from it."), "banned")


def require_friendly(match: Match) -> None:
    if match.league_name:
        raise Refusal(
            _("Match %s counts for a league, so that is up to its organisers.") % match,
            "league-match",
        )
