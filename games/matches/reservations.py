"""The seats that a table keeps for those who have been challenged to it."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.core.game import MAX_PLAYERS
from games.matches import news
from games.matches.models import Challenge, Match, Status
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player

Answer = Challenge.Answer


def awaited(match: Match) -> QuerySet[Challenge]:
    return match.challenges.filter(answer=Answer.NONE)


def awaits(match: Match, player: Player) -> bool:
    return match.status == Status.LOBBY and awaited(match).filter(Challenge.to(player)).exists()


def awaiting(player: Player) -> QuerySet[Match]:
    """The tables that keep a seat for the player."""
    kept = Challenge.objects.filter(Challenge.to(player), answer="", match__status=Status.LOBBY)
    return Match.objects.filter(pk__in=kept.values("match")).order_by("pk")


def free_seats(match: Match) -> int:
    return MAX_PLAYERS - len(match.seating) - awaited(match).count()


def admits(match: Match, player: Player) -> bool:
    return not match.challenges.exists() or awaits(match, player)


def require_admitted(match: Match, player: Player) -> None:
    if admits(match, player):
        return
    if match.challenges.filter(player=player).exists():
        raise Refusal(_("You have declined table %s.") % match, "reserved")
    raise Refusal(_("Table %s is kept for those who were challenged.") % match, "reserved")


def answer(match: Match, player: Player, given: Answer) -> None:
    """From here on the seat is theirs by who they are, not by how they were named."""
    theirs = match.challenges.filter(Challenge.to(player))
    theirs.update(answer=given, player=player, telegram_id=None, username="", name="")


def show(match: Match, **how: Any) -> None:
    """Draws the lobby again wherever it stands, the private invitations included."""
    news.show_lobby(match, **how)
    show_invitations(match)


def show_invitations(match: Match) -> None:
    for challenge in match.challenges.filter(messaged=True).select_related("player"):
        if challenge.player and (match.group or not match.seat_of(challenge.player)):
            tell(challenge.player.telegram_id, Kind.TABLE, match.pk, invited=True)


def close(match: Match) -> None:
    """When the lobby ends. Nothing is kept of the strangers who never came."""
    match.challenges.filter(player=None).delete()
    show_invitations(match)
