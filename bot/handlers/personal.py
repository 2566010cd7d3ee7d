"""First contact, help, and a person's own data."""

import re

from django.utils.translation import gettext as _

from bot import inbox
from bot.handlers import leagues, lobby, matches, teaching
from bot.handlers.visit import Visit, out_of_date, send
from bot.models import Panel
from bot.screens import forgetting, settings, welcome
from bot.ui.screen import Screen
from games.accounts import erasure
from games.notices.kinds import Kind
from games.notices.services import tell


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
        "language": settings.language,
    }
    if visit.text == "rules":
        matches.rules_command(visit)
    elif visit.text in pages and not visit.group:
        visit.show(pages[visit.text](visit.player))
    else:
        raise out_of_date()


def my_data(visit: Visit) -> None:
    tell(visit.chat, Kind.MY_DATA)


def forget_command(visit: Visit) -> None:
    visit.reply(forgetting.question(visit.player))


def forget(visit: Visit) -> None:
    if visit.text != str(visit.player.pk):
        raise out_of_date()
    erasure.forget(visit.player)
    Panel.objects.filter(chat=visit.chat).delete()
    inbox.disown(visit.chat, until=visit.update)
    done = Screen(_("Done. If you write to me again, you start afresh."))
    send(visit.chat, done, edit=visit.message_id, parting=True)
