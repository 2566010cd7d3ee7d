"""Which Telegram accounts are operators. It is never stored, so it ends when the list changes."""

from django.conf import settings

from games.players.models import Player

# Filled only by a process that serves the playground.
in_playground: set[int] = set()


def is_listed(player: Player) -> bool:
    return player.telegram_id in {*settings.OPERATORS, *in_playground} and not player.banned
