"""Which Telegram accounts are operators. It is never stored, so it ends when the list changes."""

from django.conf import settings
from django.db.models import QuerySet

from games.players.models import Player

# Filled only by a process that serves the playground.
in_playground: set[int] = set()


def ids() -> set[int]:
    return {*settings.OPERATORS, *in_playground}


def is_listed(player: Player) -> bool:
    return player.telegram_id in ids() and not player.banned


def reachable() -> QuerySet[Player]:
    """Those whom the bot can write to."""
    return Player.objects.filter(telegram_id__in=ids(), reach=Player.Reach.OPEN, banned=False)
