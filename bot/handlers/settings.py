"""Changing a person's or a group's settings."""

import re

from django.utils import translation
from django.utils.translation import gettext as _

from bot.handlers.request import ChatRequest, send
from bot.screens import settings, welcome
from games.common.refusal import Refusal
from games.matches import alarms
from games.matches.options import not_a_choice
from games.notices.models import Kind
from games.notices.services import tell
from games.players import languages, preferences, typed_words
from games.players.models import Group, Pace, Player
from games.players.services import change
from games.players.spelling import fold

# As they are typed, and as they are stored.
OWN_SWITCHES = {
    "reminders": "reminders",
    "everyturn": "every_turn_rings",
    "autoplay": "plays_only_turn",
}


def language_command(request: ChatRequest) -> None:
    if request.text or request.group:
        request.text = request.text and f"language {request.text}"
        settings_command(request)
    else:
        request.show(settings.language(request.player))


def settings_command(request: ChatRequest) -> None:
    text = re.sub(r"^time ?zone\b", "zone", request.text.lower())
    key, value = (*re.split(r"[\s=:]+", text, maxsplit=1), "")[:2]
    if key == "zone" and not request.group:
        _set_zone(request, value)
        return
    if key == "speak" and not request.group:
        _take_offer(request, value)
        return
    if request.group and key and not request.actor.is_admin(request.group):
        raise Refusal(_("Only a group admin can change that. Ask one."))
    if key == "language":
        _set_language(request.reader, value)
        tell(request.chat, Kind.MENU)
    elif key == "pictures":
        change(request.reader, pictures=_switch(key, value))
    elif key == "pace" and request.group and value in Pace.values:
        change(request.group, pace=value)
    elif key == "quiet" and not request.group:
        preferences.set_quiet_hours(request.player, value.removeprefix("hours "))
    elif key in OWN_SWITCHES and not request.group:
        change(request.player, **{OWN_SWITCHES[key]: _switch(key, value)})
    elif key:
        raise Refusal(_("I don't know that setting. Send /settings, and use its buttons."))
    with translation.override(request.reader.speaks):
        if request.group:
            request.show(settings.group_settings(request.group))
        else:
            request.show(settings.settings(request.player))


def offer_languages(player: Player, chat: int) -> None:
    """As their private chat opens. It is a message by itself, so what they came for goes on."""
    if not (player.chosen_language or player.banned) and languages.lacking(player.language):
        with translation.override(player.speaks):
            send(chat, settings.language_offer())


def _take_offer(request: ChatRequest, code: str) -> None:
    _set_language(request.player, code)
    tell(request.chat, Kind.MENU)
    with translation.override(request.player.speaks):
        # Below whatever came in English.
        request.reply(welcome.start())


def _set_zone(request: ChatRequest, name: str) -> None:
    if name:
        found = preferences.set_time_zone(request.player, name)
        request.show(settings.zone_chosen(request.player, *found))
    else:
        request.show(settings.zones(request.player))


def _switch(key: str, value: str) -> bool:
    if value not in ("on", "off"):
        raise not_a_choice(key, value, ("on", "off"))
    return value == "on"


def _set_language(reader: Player | Group, value: str) -> None:
    code = languages.named(value)
    if isinstance(reader, Player) and value == "auto":
        change(reader, chosen_language="")
    elif code is None:
        raise not_a_choice("/language", value, languages.spoken())
    elif isinstance(reader, Player):
        change(reader, chosen_language=code)
    else:
        change(reader, language=code)


def vacation(request: ChatRequest) -> None:
    unit = typed_words.any_of(typed_words.DAYS)
    if days := re.fullmatch(rf"([0-9]{{1,4}}) ?{unit}?", fold(request.text)):
        preferences.start_vacation(request.player, int(days[1]))
    elif request.text.lower() in ("off", "end"):
        preferences.end_vacation(request.player)
    elif request.text:
        raise Refusal(_("Give a number of days, like /vacation 5, or end it with /vacation off."))
    if request.text:
        alarms.follow_vacation(request.player)
    request.show(settings.vacation(request.player))
