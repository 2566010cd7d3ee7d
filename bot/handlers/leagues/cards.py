"""Showing a league's card, and what its handlers share."""

import re
from collections.abc import Callable
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers.request import ChatRequest, send
from bot.screens.leagues import card
from bot.ui.screen import Screen
from games.common.refusal import Refusal
from games.leagues.models import League, Season
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.players.services import change


def by_key(key: str) -> League | None:
    return League.objects.filter(key=key).first() if re.fullmatch("[0-9a-f]+", key) else None


def show(request: ChatRequest, league: League) -> None:
    if request.group:
        # The newest card in the group is the one that is kept up to date.
        where = {"edit" if request.toast else "reply_to": request.message_id}
        send(request.chat, card.card(league, None), topic=request.topic, card=league.pk, **where)
    else:
        request.show(card.card(league, request.player))


def in_place_of_card(request: ChatRequest, league: League, screen: Screen) -> None:
    if request.group and request.toast and league.card == request.message_id:
        change(league, card=None)
    request.show(screen)


def note_card(request: ChatRequest, league: League) -> None:
    if request.group and request.toast:
        change(league, card=request.message_id)


def is_put_out(request: ChatRequest, league: League) -> bool:
    return bool(league.group and not request.group and request.status_in(league.group) == "kicked")


def in_zone(request: ChatRequest, league: League) -> timezone.override:
    own = request.player.time_zone
    return timezone.override(ZoneInfo(own) if own else league.zone)


def author(request: ChatRequest) -> By:
    return By(request.player, is_admin=request.actor.is_admin)


def as_organiser(request: ChatRequest, league: League) -> League:
    return unless_put_out(request, lock(league, author(request), group_admins=True))


def unless_put_out(request: ChatRequest, league: League) -> League:
    if is_put_out(request, league):
        raise Refusal(_("You are banned from this league's group, so you cannot run it."))
    return league


def played(league: League) -> Season:
    if (season := league.latest_played) is None:
        raise Refusal(_("%s has not started its first season. /league shows it.") % league)
    return season


Handler = Callable[[ChatRequest, League], None]
