"""The buttons of a challenge, other than Accept, and /challenges."""

import re

from django.utils.translation import gettext as _

from bot.handlers.request import ChatRequest, out_of_date
from bot.screens import challenge as screens
from games.matches import challenges, reservations
from games.matches.circle import Person
from games.matches.models import Match
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player


def _player(pk: str) -> Player:
    player = Player.objects.filter(pk=pk).first() if re.fullmatch("[0-9]{1,15}", pk) else None
    if player is None:
        raise out_of_date()
    return player


def add(request: ChatRequest, match: Match, opponent: str) -> None:
    challenges.add(match, request.actor, Person(_player(opponent)))


def decline(request: ChatRequest, match: Match) -> None:
    if match.challenges.filter(player=request.player, answer=reservations.Answer.DECLINED).exists():
        request.say(_("You have declined table %s.") % match)
        return
    challenges.decline(match, request.player)
    if match.opener == request.player:
        request.say(_("You have called off table %s.") % match)
    elif request.group:
        request.say(_("Declined. To stop someone's challenges, send me /challenges in private."))


def stop(request: ChatRequest, match: Match) -> None:
    challenge = match.challenges.filter(player=request.player).first()
    if challenge is None:
        raise out_of_date()
    challenges.stop(request.player, challenge.challenger)
    tell(request.chat, Kind.TABLE, match.pk, invited=True)


def challenges_command(request: ChatRequest) -> None:
    request.show(screens.challengers(request.player))


def challenger(request: ChatRequest) -> None:
    pk, _space, wanted = request.text.partition(" ")
    (challenges.stop if wanted == "stop" else challenges.allow)(request.player, _player(pk))
    challenges_command(request)
