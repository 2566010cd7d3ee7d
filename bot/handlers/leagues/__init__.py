"""Leagues in the chat."""

from bot.handlers.leagues.joining import invited, signed_up
from bot.handlers.leagues.looking import stats
from bot.handlers.leagues.routing import VERBS, league_button, league_command
from bot.handlers.leagues.signing_in import admin

__all__ = ["VERBS", "admin", "invited", "league_button", "league_command", "signed_up", "stats"]
