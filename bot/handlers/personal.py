"""First contact, help, settings, and a person's own data."""

import re

from django.utils.translation import gettext as _

from bot.handlers import leagues, lobby, matches, teaching
from bot.handlers.visit import Visit, out_of_date
from bot.models import Panel, Update
from bot.screens import settings, welcome
from bot.screens.screen import Screen
from games.accounts import services as accounts
from games.matches import alarms
from games.notices.kinds import Kind
from games.notices.services import tell
from games.players import preferences
from games.players.models import Group, Pace, Player
from games.players.services import change
from games.refusal import Refusal


def start(visit: Visit) -> None:
    purpose, _dash, value = visit.text.partition("-")
    if visit.group and visit.text == "new":
        visit.text = ""
        lobby.new(visit)
    elif visit.group:
        visit.reply(welcome.greeting())
    elif purpose == "join":
        lobby.invited(visit, value)
    elif purpose == "why":
        teaching.why_by_link(visit, value)
    elif purpose == "league":
        leagues.signed_up(visit, value)
    elif purpose == "invite":
        leagues.invited(visit, value)
    elif purpose == "hand" and re.fullmatch("[0-9]{1,15}", value):
        visit.named = int(value)
        matches.hand_command(visit)
    else:
        visit.reply(welcome.start())


def help_command(visit: Visit) -> None:
    visit.reply(welcome.group_help() if visit.group else welcome.private_help())


def page(visit: Visit) -> None:
    pages = {
        "settings": settings.settings,
        "zone": settings.zones,
        "quiet": settings.quiet_hours,
        "vacation": settings.vacation,
    }
    if visit.text == "rules":
        matches.rules_command(visit)
    elif visit.text in pages and not visit.group:
        visit.show(pages[visit.text](visit.player))
    else:
        raise out_of_date()


def settings_command(visit: Visit) -> None:
    key, value = (*re.split(r"[\s=]+", visit.text, maxsplit=1), "")[:2]
    if visit.group:
        _set_for_group(visit, visit.group, key.lower(), value.lower())
        visit.show(settings.group_settings(visit.group))
    else:
        _set_for_player(visit.player, key.lower(), value)
        visit.show(settings.settings(visit.player))


def _set_for_group(visit: Visit, group: Group, key: str, value: str) -> None:
    if key == "pace" and value in Pace.values:
        visit.require_admin(group, _("Only a group admin can change that. Ask one."))
        change(group, pace=value)
    elif key:
        raise Refusal(_("A group has one setting, its pace. Your own are in our private chat."))


def _set_for_player(player: Player, key: str, value: str) -> None:
    if key in ("zone", "timezone"):
        preferences.set_time_zone(player, value)
    elif key == "quiet":
        preferences.set_quiet_hours(player, value)
    elif key == "reminders" and value.lower() in ("on", "off"):
        change(player, reminders=value.lower() == "on")
    elif key:
        raise Refusal(_("I don't know that setting. Send /settings, and use its buttons."))


def vacation(visit: Visit) -> None:
    if days := re.fullmatch(r"([0-9]{1,4}) ?(d|days?)?", visit.text.lower()):
        preferences.start_vacation(visit.player, int(days[1]))
    elif visit.text.lower() in ("off", "end"):
        preferences.end_vacation(visit.player)
    elif visit.text:
        raise Refusal(_("Give a number of days, like /vacation 5, or end it with /vacation off."))
    if visit.text:
        alarms.follow_vacation(visit.player)
    visit.show(settings.vacation(visit.player))


def my_data(visit: Visit) -> None:
    tell(visit.chat, Kind.MY_DATA)


def forget_command(visit: Visit) -> None:
    visit.reply(settings.forget_me(visit.player))


def forget(visit: Visit) -> None:
    if visit.text != str(visit.player.pk):
        raise out_of_date()
    accounts.forget(visit.player)
    Panel.objects.filter(chat=visit.chat).delete()
    theirs = Update.objects.filter(sender=visit.chat).exclude(state=Update.State.WAITING)
    theirs.update(sender=None, chat=None, payload="", state=Update.State.HANDLED)
    visit.show(Screen(_("Done. If you write to me again, you start afresh.")))
