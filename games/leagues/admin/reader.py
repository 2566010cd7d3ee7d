"""Who is reading the admin. The site sets `request.player` before any page is drawn."""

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


def usual_zone(player: Player | None) -> str:
    """Their own, or else that of the newest league that they run."""
    if player is None or player.time_zone:
        return player.zone if player else "UTC"
    zones = player.organises.exclude(time_zone="").values_list("time_zone", flat=True)
    return zones.order_by("pk").last() or "UTC"


def use_zone_of(request: HttpRequest, league: League | None) -> None:
    """For a reader who has set no zone of their own."""
    player = player_of(request)
    if league and not (player and player.time_zone):
        timezone.activate(league.zone)
