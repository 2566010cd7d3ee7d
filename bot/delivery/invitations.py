"""A challenge in a private chat: posted once, and from then on only edited."""

from bot.delivery.outgoing import Outgoing
from bot.models import Panel
from bot.screens import lobby
from games.matches import reservations
from games.matches.models import Match
from games.notices.models import Notice
from games.players.models import Player


def write(notice: Notice, match: Match, old: Panel | None, player: Player) -> Outgoing | None:
    screen = lobby.lobby(match, player, choosing=False)
    panel = Panel(chat=notice.address, match=match)
    if old:
        return Outgoing(notice, screen, old.message_id, panel=panel)
    first = notice.data.get("fresh") and reservations.awaits(match, player)
    return Outgoing(notice, screen, panel=panel) if first else None
