"""The pages that the home screen's buttons lead to."""

import re

from bot.handlers import leagues, matches
from bot.handlers.request import ChatRequest, out_of_date
from bot.screens import events, games
from games.matches import overview
from games.matches.models import Status
from games.notices.models import Kind
from games.notices.services import tell

PAGES = ("games", "past", "result", "leagues")


def page(request: ChatRequest) -> None:
    name, _space, number = request.text.partition(" ")
    if request.text == "games":
        matches.games_command(request)
    elif request.text == "leagues":
        request.text = ""
        leagues.league_command(request)
    elif name == "leagues" or not re.fullmatch("[0-9]{1,15}", number):
        raise out_of_date()
    elif name == "games":
        matches.games_command(request, int(number))
    elif name == "past":
        request.show(games.past(request.player, int(number)))
    else:
        _result(request, int(number))


def _result(request: ChatRequest, pk: int) -> None:
    match = overview.past(request.player).filter(pk=pk).first()
    if match is None:
        raise out_of_date()
    if match.status == Status.DECIDED:
        decided = events.event(Kind.CALLED_OFF, match, request.player, {})
        assert decided is not None
        request.reply(decided)
    elif not request.repeats("result", pk):
        tell(request.chat, Kind.RESULT, pk, last=True, asked=True)
