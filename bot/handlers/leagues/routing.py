"""Which league a command or a button is about, and which handler takes it."""

from django.utils.translation import gettext as _

from bot.handlers.leagues import joining, looking, setting_up
from bot.handlers.leagues.cards import Handler, author, by_key, show
from bot.handlers.leagues.looking import group_standings
from bot.handlers.request import ChatRequest, out_of_date
from bot.screens.leagues import parts
from bot.ui.screen import Redirect, lines
from games.common.refusal import Refusal, quoted
from games.leagues import queries
from games.leagues.models import League
from games.leagues.services import seasons

MOST_OFFERED = 20


def league_command(request: ChatRequest, verb: str = "") -> None:
    if not verb:
        verb, _space, request.text = request.text.partition(" ")
    verb = verb.lower() or "show"
    if verb == "new":
        show(request, seasons.found(author(request), request.text, request.group, request.topic))
    elif verb == "standings" and request.group and not queries.of_group(request.group):
        group_standings(request)
    elif verb in VERBS and verb.isalpha():
        VERBS[verb](request, _which(request, verb))
    else:
        raise Refusal(
            _("I don't know %s. After /league come new, join, leave, play, start or end.")
            % quoted(verb)
        )


def league_button(request: ChatRequest) -> None:
    verb, key, request.text = (*request.text.split(" ", 2), "", "")[:3]
    league = by_key(key)
    if verb not in VERBS or league is None or (request.group and request.group != league.group):
        raise out_of_date()
    VERBS[verb](request, league)


def _which(request: ChatRequest, verb: str) -> League:
    if request.group:
        found = list(filter(None, [queries.of_group(request.group)]))
        none = _("This group has no league. An admin can found one: /league new NAME")
    else:
        found = list(queries.of_player(request.player)[:MOST_OFFERED])
        none = _(
            "You are in no league. Join one in its group or by its link, or send /league new NAME"
        )
    if not found:
        raise Refusal(none)
    if len(found) > 1:
        rows = [[parts.league_button(str(league), league, verb)] for league in found]
        dropped = (
            _("Then set its options with the buttons, or in the /admin.") if request.text else None
        )
        raise Redirect(lines(_("Which league?"), dropped), rows)
    return found[0]


VERBS: dict[str, Handler] = {"show": show, **joining.VERBS, **setting_up.VERBS, **looking.VERBS}
