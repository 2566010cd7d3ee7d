"""First contact, help, and a person's own data."""

import re

from django.db.models import Q
from django.utils.translation import gettext as _

from bot.handlers import leagues, lobby, matches
from bot.handlers.visit import Visit, out_of_date, send
from bot.models import Panel, Update
from bot.red7 import teaching
from bot.screens import forgetting, settings, welcome
from bot.screens.screen import Screen
from games.accounts import erasure
from games.notices.kinds import Kind
from games.notices.services import tell
from games.players import fingerprints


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
    _forget_updates(visit.chat)
    done = Screen(_("Done. If you write to me again, you start afresh."))
    send(visit.chat, done, edit=visit.message_id, parting=True)


def _forget_updates(sender: int) -> None:
    """This one and those before it. They still count towards the flood limit, under an alias."""
    theirs = Update.objects.filter(sender=sender)
    this = theirs.filter(state=Update.State.WAITING).order_by("pk").values("pk")[:1]
    rows = list(theirs.filter(~Q(state=Update.State.WAITING) | Q(pk__in=this)))
    for row in rows:
        row.key, row.sender = fingerprints.of(row.key), fingerprints.alias(sender)
        row.chat, row.payload, row.state = None, "", Update.State.HANDLED
    Update.objects.bulk_update(rows, ["key", "sender", "chat", "payload", "state"], batch_size=100)
