"""Turns a league's notice into a message."""

from bot.delivery.outgoing import Outgoing
from bot.screens.leagues import card, history, tables
from games.leagues.models import Act, League
from games.notices.models import Kind, Notice
from games.players.models import Player


def write(notice: Notice, player: Player | None) -> Outgoing | None:
    data = notice.data
    if "league" not in data:
        return Outgoing(notice, history.operators_act(Act.objects.get(pk=data["act"])))
    league = League.objects.get(pk=data["league"])
    if notice.kind == Kind.LEAGUE_CARD:
        # A card that has been deleted, or has become another screen, is not posted again.
        stands = league.card and league.card == data.get("edit")
        return Outgoing(notice, card.card(league, None), league.card) if stands else None
    if notice.kind == Kind.DIGEST:
        screen = tables.digest(league, data, player)
    else:
        screen = history.act(league.acts.get(pk=data["act"]))
    only_results = notice.kind == Kind.DIGEST and not data.keys() & {"opened", "finished"}
    return Outgoing(notice, screen, topic=None if player else league.topic, silent=only_results)
