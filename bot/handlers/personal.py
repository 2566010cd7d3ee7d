"""First contact, help, and a person's own data."""

import re

from django.utils.translation import gettext as _

from bot import personal_data, repeats
from bot.handlers import home, leagues, lobby, matches, sitting, teaching
from bot.handlers.request import ChatRequest, out_of_date, send
from bot.screens import challenge, forgetting, settings, welcome
from bot.ui.screen import Screen
from games.notices.models import Kind
from games.notices.services import tell


def start(request: ChatRequest) -> None:
    purpose, _dash, value = request.text.partition("-")
    if request.group and request.text == "new":
        request.text = ""
        lobby.new(request)
    elif request.group:
        request.reply(welcome.greeting())
    elif purpose == "join":
        lobby.invited(request, value)
    elif purpose == "why":
        sitting.why_by_link(request, value)
    elif purpose == "league":
        leagues.signed_up(request, value)
    elif purpose == "invite":
        leagues.invited(request, value)
    elif purpose == "puzzle":
        teaching.shared_puzzle(request, value)
    elif purpose == "table" and re.fullmatch("[0-9]{1,15}", value):
        sitting.way_to_app(request, int(value))
    elif purpose == "hand" and re.fullmatch("[0-9]{1,15}", value):
        request.named = int(value)
        sitting.hand_command(request)
    else:
        request.reply(welcome.start())


def help_command(request: ChatRequest) -> None:
    request.reply(welcome.group_help() if request.group else welcome.private_help())


def page(request: ChatRequest) -> None:
    pages = {
        "settings": settings.settings,
        "zone": settings.zones,
        "quiet": settings.quiet_hours,
        "vacation": settings.vacation,
        "language": settings.language,
        "challenges": challenge.challengers,
    }
    if request.text == "rules":
        matches.rules_command(request)
    elif request.text.partition(" ")[0] in home.PAGES and not request.group:
        home.page(request)
    elif request.text in pages and not request.group:
        request.show(pages[request.text](request.player))
    else:
        raise out_of_date()


def my_data(request: ChatRequest) -> None:
    tell(request.chat, Kind.MY_DATA)


def forget_command(request: ChatRequest) -> None:
    request.reply(forgetting.question(request.player))


def forget(request: ChatRequest) -> None:
    whose, _space, agreed_to = request.text.partition(" ")
    if whose != str(request.player.pk):
        raise out_of_date()
    question = forgetting.question(request.player)
    if agreed_to != repeats.digest(question.text):
        request.show(question)
        request.say(_("Please read this as it stands now, and answer again."))
        return
    personal_data.erase(request.player, until=request.update)
    done = Screen(_("Done. If you write to me again, you start afresh."))
    send(request.chat, done, edit=request.message_id, parting=True)
