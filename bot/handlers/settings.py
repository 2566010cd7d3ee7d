"""Changing a person's or a group's settings."""

import re

from django.utils import translation
from django.utils.translation import gettext as _

from bot.handlers.visit import Visit
from bot.screens import settings
from games.common.refusal import Refusal
from games.matches import alarms
from games.matches.options import not_a_choice
from games.notices.kinds import Kind
from games.notices.services import tell
from games.players import languages, preferences
from games.players.folding import words
from games.players.models import Group, Pace, Player
from games.players.services import change


def language_command(visit: Visit) -> None:
    if visit.text or visit.group:
        visit.text = visit.text and f"language {visit.text}"
        settings_command(visit)
    else:
        visit.show(settings.language(visit.player))


def settings_command(visit: Visit) -> None:
    text = re.sub(r"^time ?zone\b", "zone", visit.text.lower())
    key, value = (*re.split(r"[\s=:]+", text, maxsplit=1), "")[:2]
    if key == "zone" and not visit.group:
        _set_zone(visit, value)
        return
    reader = visit.group or visit.player
    if visit.group and key:
        visit.require_admin(visit.group, _("Only a group admin can change that. Ask one."))
    if key == "language":
        _set_language(reader, value)
        tell(visit.chat, Kind.MENU)
    elif key == "pictures":
        change(reader, pictures=_switch(key, value))
    elif visit.group:
        _set_for_group(visit.group, key, value)
    else:
        _set_for_player(visit.player, key, value)
    with translation.override(reader.speaks):
        visit.show(
            settings.group_settings(visit.group) if visit.group else settings.settings(visit.player)
        )


def _set_zone(visit: Visit, name: str) -> None:
    if name:
        visit.show(
            settings.zone_chosen(visit.player, *preferences.set_time_zone(visit.player, name))
        )
    else:
        visit.show(settings.zones(visit.player))


def _switch(key: str, value: str) -> bool:
    if value not in ("on", "off"):
        raise not_a_choice(key, value, ("on", "off"))
    return value == "on"


def _set_language(reader: Player | Group, value: str) -> None:
    spoken = languages.spoken()
    names = [
        *spoken.items(),
        *((code, translation.get_language_info(code)["name"]) for code in spoken),
    ]
    named = (code for code, name in names if words(name) == words(value))
    code = next(named, None) or languages.variant(value)
    if isinstance(reader, Player) and value == "auto":
        change(reader, chosen_language="")
    elif code is None:
        raise not_a_choice("/language", value, spoken)
    else:
        change(
            reader,
            **{"chosen_language" if isinstance(reader, Player) else "language": code},
        )


def _set_for_group(group: Group, key: str, value: str) -> None:
    if key == "pace" and value in Pace.values:
        change(group, pace=value)
    elif key:
        raise _unknown()


def _set_for_player(player: Player, key: str, value: str) -> None:
    if key == "quiet":
        preferences.set_quiet_hours(player, value.removeprefix("hours "))
    elif key == "reminders":
        change(player, reminders=_switch(key, value))
    elif key:
        raise _unknown()


def _unknown() -> Refusal:
    return Refusal(_("I don't know that setting. Send /settings, and use its buttons."))


def vacation(visit: Visit) -> None:
    if days := re.fullmatch(r"([0-9]{1,4}) ?(d|days?|j|jours?|dag|dagen)?", visit.text.lower()):
        preferences.start_vacation(visit.player, int(days[1]))
    elif visit.text.lower() in ("off", "end"):
        preferences.end_vacation(visit.player)
    elif visit.text:
        raise Refusal(_("Give a number of days, like /vacation 5, or end it with /vacation off."))
    if visit.text:
        alarms.follow_vacation(visit.player)
    visit.show(settings.vacation(visit.player))
