"""Who is reading the admin. The site sets `request.player` before any page is drawn."""

from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.leagues.models import League
from games.leagues.services.acts import By
from games.players.models import Player


def player_of(request: HttpRequest) -> Player | None:
    """None for someone who came in with a password."""
    return getattr(request, "player", None)


def is_operator(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


def may_found(request: HttpRequest) -> bool:
    return is_operator(request) or player_of(request) is not None


def author(request: HttpRequest, reason: str = "") -> By:
    player = player_of(request)
    account = request.user.get_username() if player is None or is_operator(request) else ""
    return By(player, account, reason)


def leagues_of(request: HttpRequest) -> QuerySet[League]:
    if is_operator(request):
        return League.objects.all()
    player = player_of(request)
    own = player.organises.values_list("pk", flat=True) if player and not player.banned else ()
    # Given the ids, the database knows how few they are, and goes from them to their rows.
    return League.objects.filter(pk__in=list(own))


def zone_for(request: HttpRequest, league: League | None = None) -> ZoneInfo:
    """The reader's own, or else the league's, or else UTC."""
    player = player_of(request)
    if player and player.time_zone:
        return ZoneInfo(player.time_zone)
    return league.zone if league else ZoneInfo("UTC")


def use_zone_of(request: HttpRequest, league: League | None) -> None:
    timezone.activate(zone_for(request, league))
