"""Turns the notices of a league's concerns into messages."""

from bot.delivery.outgoing import Outgoing
from bot.screens.leagues import attention
from games.leagues.attention import following_up
from games.leagues.models import League
from games.notices.models import Kind, Notice
from games.players.models import Player


def write(notice: Notice, player: Player) -> Outgoing | None:
    if notice.kind == Kind.ATTENTION:
        found = following_up.for_digest(player)
        return Outgoing(notice, attention.to_do(found, player)) if found else None
    league = League.objects.get(pk=notice.data["league"])
    screen = attention.reminder(league, player, notice.data["topic"], notice.data["count"])
    return Outgoing(notice, screen) if screen else None
