"""Which handler takes a league's command or button."""

from dataclasses import replace

from django.utils.translation import gettext as _

from bot.handlers import reader
from bot.handlers.leagues import choosing, founding, joining, looking, organising, setting_up
from bot.handlers.leagues.cards import Handler, by_key, in_zone, show
from bot.handlers.leagues.looking import group_standings
from bot.handlers.request import ChatRequest, out_of_date
from games.common.refusal import Refusal, quoted
from games.leagues.models import League


def league_command(request: ChatRequest, verb: str = "") -> None:
    typed = request.text
    if not verb:
        verb, _space, request.text = typed.partition(" ")
    verb = {"": "show", "help": "manage"}.get(verb.lower(), verb.lower())
    if verb == "new":
        founding.new(request)
    elif verb == "link":
        organising.link(request)
    elif (
        verb == "standings"
        and request.group
        and not choosing.here(request).filter(archived_at=None)
    ):
        group_standings(request)
    elif verb in VERBS and verb.isalpha():
        if league := choosing.choose(request, verb):
            _run(request, verb, league)
    elif league := choosing.by_name(request, typed):
        show(request, league)
    else:
        raise Refusal(
            _("I don't know %s. After /league come new, join, leave, play, start, end or manage.")
            % quoted(verb)
        )


def league_button(request: ChatRequest) -> None:
    verb, key, request.text = (*request.text.split(" ", 2), "", "")[:3]
    league = by_key(key)
    if league is None or (request.group and request.group != league.group):
        raise out_of_date()
    if verb == choosing.ANSWER:
        _run_as_typed(request, league)
    elif verb in VERBS:
        _run(request, verb, league)
    else:
        raise out_of_date()


def _run_as_typed(tap: ChatRequest, league: League) -> None:
    message = choosing.answered(tap, league)
    command = reader.read(message.text or "")
    verb, text = command.name, command.text
    if verb == "league":
        verb, _space, text = text.partition(" ")
    verb = {"help": "manage"}.get(verb.lower(), verb.lower())
    typed = replace(
        tap,
        toast=None,
        message=message,
        message_id=message.id,
        text=text,
        as_typed=command.as_typed,
    )
    _run(typed, verb, league)


def _run(request: ChatRequest, verb: str, league: League) -> None:
    with in_zone(request, league):
        VERBS[verb](request, league)


VERBS: dict[str, Handler] = {
    "show": show,
    **founding.VERBS,
    **joining.VERBS,
    **setting_up.VERBS,
    **looking.VERBS,
    **organising.VERBS,
}
