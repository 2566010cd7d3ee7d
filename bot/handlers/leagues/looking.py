"""Standings, fixtures and records, on request."""

from bot.handlers import naming
from bot.handlers.leagues.cards import Handler, played
from bot.handlers.request import ChatRequest
from bot.screens.leagues import stats as stats_screen
from bot.screens.leagues import tables
from games.leagues.models import League
from games.notices.models import Kind, Priority
from games.notices.services import tell


def _standings(request: ChatRequest, league: League) -> None:
    request.reply(tables.standings_screen(played(league), request.player))


def group_standings(request: ChatRequest) -> None:
    anonymous = request.message is not None and request.message.sender_chat is not None
    where = {"topic": request.topic, "reply_to": request.message_id}
    asker = None if anonymous else request.player.pk
    tell(request.chat, Kind.STANDINGS, priority=Priority.CHATTER, asker=asker, **where)


def _fixtures(request: ChatRequest, league: League) -> None:
    season = played(league)
    request.reply(tables.fixtures(season, request.player, private=not request.group))


def stats(request: ChatRequest) -> None:
    about = naming.one_player(request) or request.player
    request.reply(stats_screen.screen(about, request.group, request.player))


VERBS: dict[str, Handler] = {"standings": _standings, "fixtures": _fixtures}
