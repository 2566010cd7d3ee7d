"""Bringing a match, its details or its result before the player."""

import re
from dataclasses import asdict

from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.handlers.choosing import choose, mine
from bot.handlers.request import ChatRequest, out_of_date
from bot.models import Sitting
from bot.screens import onward
from bot.ui import phrases
from bot.ui.buttons import Action, links
from bot.ui.composing import Composing
from bot.ui.screen import Screen
from games.common.refusal import Refusal
from games.matches import news, play, queries
from games.matches.locking import playing_seat
from games.matches.models import Match, Status
from games.notices.models import Kind
from games.notices.services import tell, waiting


def hand_command(request: ChatRequest) -> None:
    if request.named is None and _line_stands(request):
        tell(request.chat, Kind.HAND, asked=True)
        return
    turns, running = queries.waiting_for(request.player), queries.running(request.player)
    none = _("You are in no match just now. Open a table with /new.")
    on_show = running.filter(pk__in=Sitting.objects.filter(chat=request.chat).values("match"))
    likeliest = on_show, turns[:1], running, mine(request)
    hand(request, choose(request, Action.HAND, *likeliest, none=none))


def _line_stands(request: ChatRequest) -> bool:
    # First, since the message can count a result before the sitting has it on record.
    on_its_way = waiting().filter(address=request.chat, kind=Kind.RESULT, data__last=True).exists()
    results = Sitting.objects.filter(chat=request.chat).values_list("results", flat=True).first()
    turns = queries.waiting_for(request.player).filter(practice=False)
    return on_its_way or bool(results) or turns.exists()


def hand(request: ChatRequest, match: Match) -> None:
    if not request.hand_of and request.repeats("hand", match.pk, match.step_count):
        return
    seat = match.seat_of(request.player)
    if seat and match.status == Status.LOBBY and match.group is None:
        news.tell_seats([seat], Kind.TABLE, fresh=True)
    else:
        news.show_hand(playing_seat(match, request.player), asked=True)


def skip(request: ChatRequest, match: Match, step_count: str) -> None:
    request.played = True
    play.go_on(match, request.player, seen=int(step_count))


def next_in_line(request: ChatRequest) -> None:
    if not _line_stands(request):
        raise Refusal(_("Nothing is waiting for you now."))
    if not request.repeats("next", request.message_id):
        tell(request.chat, Kind.HAND, asked=True)


def details(request: ChatRequest, match: Match, page: str) -> None:
    composing = Composing(match.step_count, "", page=page)
    news.show_hand(playing_seat(match, request.player), asked=True, composing=asdict(composing))


def why(request: ChatRequest, match: Match, _round: str, _until: str) -> None:
    if match.status == Status.FINISHED:
        result(request, match, why=True)
    elif not request.repeats("why", match.pk):
        details(request, match, "why")


def result(request: ChatRequest, match: Match, page: str = "", *, why: bool = False) -> None:
    tapped, photo = request.message_id, request.on_photo
    tell(request.chat, Kind.RESULT, match.pk, edit=tapped, photo=photo, why=why, page=page)


def why_by_link(request: ChatRequest, payload: str) -> None:
    """From the group's table, where an answer would be in everyone's way."""
    found = re.fullmatch(r"([0-9a-f]+)-([1-9][0-9]{0,3})-([0-9]{1,6})", payload)
    begun = Match.objects.exclude(begun_at=None)
    match = begun.filter(invitation=found[1]).first() if found else None
    if not found or not match:
        raise out_of_date()
    table = queries.table(match, request.player, int(found[2]), int(found[3]))
    request.reply(PRESENTERS[match.game].why(table))


def way_to_app(request: ChatRequest, number: int) -> None:
    """For the link under a group's table. The match's number grants nothing."""
    match = queries.find(number)
    if match is None or match.begun_at is None or not match.seat_of(request.player):
        raise Refusal(_("You are not playing in match %s.") % f"#{number}")
    if links.has_app:
        request.reply(Screen(phrases.title(match), [[onward.open_table(match)]]))
    else:
        hand(request, match)
