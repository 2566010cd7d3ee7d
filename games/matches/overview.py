"""A player's matches as their lists show them, in a number of statements that does not grow."""

from django.db.models import QuerySet

from games.matches import queries
from games.matches.models import Match, Status, read_outages
from games.players.models import Player


def under_way(player: Player) -> list[Match]:
    """Their turns, then the other running matches, each the most urgent first; then lobbies."""
    matches = list(queries.under_way(player))
    running = sorted((match for match in matches if match.mover_id), key=queries.urgency)
    running.sort(key=lambda match: match.mover_id != player.pk)
    return running + [match for match in matches if not match.mover_id]


def past(player: Player) -> QuerySet[Match]:
    """Those that ended with a result, the latest first."""
    ended = Match.objects.filter(status__in=(Status.FINISHED, Status.DECIDED), seats__player=player)
    return ended.order_by("-ended_at", "-pk")


def in_full(matches: list[Match]) -> list[Match]:
    """The same matches, with their seats and clocks read."""
    found = queries.with_seats([match.pk for match in matches])
    read_outages(found.values())
    return [found[match.pk] for match in matches]
