"""Standings, fixtures, champions and records, on request."""

from typing import Any

from bot.handlers import naming
from bot.handlers.leagues.cards import Handler, played
from bot.handlers.request import ChatRequest
from bot.screens.leagues import champions, tables
from bot.screens.leagues import stats as stats_screen
from games.leagues.models import League
from games.notices.models import Kind, Priority
from games.notices.services import tell


def _standings(request: ChatRequest, league: League) -> None:
    season = played(league)
    if not request.repeats("standings", season.pk, request.player.pk):
        _ask_for_standings(request, league=league.pk, season=season.pk)


def group_standings(request: ChatRequest) -> None:
    _ask_for_standings(request)


def _ask_for_standings(request: ChatRequest, **of: Any) -> None:
    """They are drawn when they are sent, since a reply cannot carry a picture."""
    anonymous = request.message is not None and request.message.sender_chat is not None
    reply_to = request.message_id if request.group and not request.toast else None
    tell(
        request.chat,
        Kind.STANDINGS,
        priority=Priority.CHATTER if request.group else Priority.NEWS,
        asker=None if anonymous else request.player.pk,
        topic=request.topic,
        reply_to=reply_to,
        **of,
    )


def _champions(request: ChatRequest, league: League) -> None:
    request.reply(champions.screen(league))


def _fixtures(request: ChatRequest, league: League) -> None:
    season = played(league)
    request.reply(tables.fixtures(season, request.player, private=not request.group))


def stats(request: ChatRequest) -> None:
    about = naming.one_player(request) or request.player
    request.reply(stats_screen.screen(about, request.group, request.player))


VERBS: dict[str, Handler] = {
    "standings": _standings,
    "fixtures": _fixtures,
    "champions": _champions,
}
