"""Which match a command means."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from bot.handlers.request import ChatRequest, send
from bot.screens.games import which
from bot.ui.buttons import Action
from bot.ui.screen import Redirect, Screen
from games.common.refusal import Refusal, quoted
from games.core.reading import Json
from games.matches import queries
from games.matches.locking import lock_for_move
from games.matches.models import UNDER_WAY, Match


def here(request: ChatRequest) -> QuerySet[Match]:
    """The lobbies and running matches of this group, or in private the sender's own."""
    if request.group:
        return request.group.matches.filter(status__in=UNDER_WAY).order_by("pk")
    return queries.under_way(request.player)


def mine(request: ChatRequest) -> QuerySet[Match]:
    matches = queries.under_way(request.player)
    return matches.filter(group=request.group) if request.group else matches


def named(request: ChatRequest, *, for_move: bool = False) -> Match | None:
    """The match that the command names, if it is one that this chat may know of."""
    if request.named is None:
        return None
    known: Json = {"group": request.group} if request.group else {"seats__player": request.player}
    read = lock_for_move if for_move else Match.objects.filter
    match = next(iter(read(pk=request.named, **known)), None)
    if match is None:
        text = (
            _("There is no match #%d in this group.")
            if request.group
            else _("You are not in match #%d. /games lists yours.")
        )
        raise Refusal(text % request.named)
    return match


def require_no_words(request: ChatRequest) -> None:
    """Before giving something up: words that we cannot read may name something else."""
    if request.text:
        text = _("I don't know %s. Send the command by itself, or with a number like #12.")
        raise Refusal(text % quoted(request.text))


def last_ended(request: ChatRequest) -> Match:
    """The match named, or else the last one that the sender played here."""
    played = Match.objects.filter(seats__player=request.player, begun_at__isnull=False)
    played = played.filter(group=request.group) if request.group else played
    match = named(request) or played.exclude(status__in=UNDER_WAY).order_by("ended_at").last()
    if match is None:
        raise Refusal(_("You have not finished a match here yet. Open a table with /new."))
    return match


def choose(
    request: ChatRequest,
    action: Action,
    *likeliest: Iterable[Match],
    none: str,
    args: Sequence[object] = (),
) -> Match:
    """The match named, or else the only one in the first list that has any."""
    if match := named(request):
        return match
    matches = next(filter(None, map(list, likeliest)), None)
    if not matches:
        raise Refusal(none)
    if len(matches) > 1:
        command = "addbot" if action is Action.ADD_COMPUTER else action
        question = which(matches, command, Action.CHOSEN, lambda _match: (action, *args))
        raise Redirect(question.text, question.rows)
    return matches[0]


def close_question(request: ChatRequest, match: Match) -> None:
    """Takes the buttons off "Which match?". If the act is then refused, they stay."""
    answered = Screen(_("Chosen: match %s.") % match)
    send(request.chat, answered, topic=request.topic, edit=request.message_id)
