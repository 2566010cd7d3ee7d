"""Playing the computer, and asking it for a hint or a review."""

from django.utils.translation import gettext as _

from bot.handlers.choosing import choose, last_ended
from bot.handlers.request import ChatRequest
from bot.ui.buttons import Action
from games.catalogue import GAMES
from games.common.refusal import Refusal
from games.core.game import MAX_PLAYERS, Level
from games.matches import computers, queries
from games.matches.models import Match
from games.matches.options import Options
from games.players.models import Pace


def practice(request: ChatRequest) -> None:
    """Takes levels, a number of players and match options, in any order."""
    levels, players, options = [], None, []
    for word in request.text.lower().replace(",", " ").split():
        value = word.removeprefix("level=").removeprefix("players=")
        if value in tuple(Level):
            levels.append(Level(value))
        elif value in ("2", "3", "4"):
            players = int(value)
        elif "=" in value or value in GAMES:
            options.append(word)
        else:
            raise Refusal(
                _(
                    "Give a level and up to 4 players, like /practice hard 3. "
                    "The levels are easy, medium and hard."
                )
            )
    levels = levels or [Level.EASY]
    players = players or len(levels) + 1
    if not len(levels) < players <= MAX_PLAYERS:
        raise Refusal(_("That is more computers than seats. A table has up to 4 players."))
    levels += levels[-1:] * (players - 1 - len(levels))
    chosen = Options(pace=Pace.OPEN).changed(" ".join(options))
    if not request.repeats("practice"):
        computers.practise(request.player, chosen, levels)


def hint_command(request: ChatRequest) -> None:
    waiting = queries.waiting_for(request.player)
    none = _("No match is waiting for your turn. Start one with /practice.")
    match = choose(request, Action.HINT, waiting.filter(practice=True), waiting[:1], none=none)
    computers.ask_for_hint(match, request.player)


def hint(request: ChatRequest, match: Match) -> None:
    computers.ask_for_hint(match, request.player)
    request.say(_("Thinking…"))


def review_command(request: ChatRequest) -> None:
    review(request, last_ended(request))


def review(request: ChatRequest, match: Match) -> None:
    if request.repeats("review", match.pk, request.player.pk):
        return
    if computers.ask_for_review(match, request.player) or request.group:
        request.say(_("I am looking over your turns. The review comes in private."))
