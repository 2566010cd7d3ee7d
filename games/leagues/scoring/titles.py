"""Who has won which seasons, as `services.titles` stored it."""

from django.db.models import QuerySet

from games.leagues.models import Entry, League, Season
from games.players.models import Player


def holders(season: Season) -> list[Entry]:
    return list(_titles().filter(season=season))


def of_league(league: League) -> QuerySet[Entry]:
    """The latest first."""
    return _titles().filter(season__league=league).select_related("season")


def of_player(player: Player) -> QuerySet[Entry]:
    """The latest first."""
    return _titles().filter(player=player).select_related("season__league")


def _titles() -> QuerySet[Entry]:
    won = Entry.objects.filter(champion=True).select_related("player")
    return won.order_by("-season__ended_at", "-season", "pk")
