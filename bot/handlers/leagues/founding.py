"""Founding a league from a preset, its dates, and checking in for a club night."""

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers.leagues import joining
from bot.handlers.leagues.cards import Handler, as_organiser, author, in_place_of_card, show
from bot.handlers.request import ChatRequest
from bot.screens.leagues import founding as screens
from games.common.refusal import Refusal
from games.leagues import dates, presets
from games.leagues.models import League
from games.leagues.services import check_in, founding, seasons
from games.leagues.verbs.of_leagues import in_play
from games.players import times


def new(request: ChatRequest) -> None:
    show(request, seasons.found(author(request), request.text, request.group, request.topic))


def _preset(request: ChatRequest, league: League) -> None:
    """A tap changes nothing until its one question is answered. Typed, the usual answer holds."""
    league = as_organiser(request, league)
    slug, _space, answer = request.text.lower().partition(" ")
    preset = presets.named(slug)
    if request.toast and not answer:
        in_place_of_card(request, league, screens.question(league, preset))
        return
    league = founding.adopt(
        league, author(request), slug, {preset.asks.key: answer} if answer else {}
    )
    in_place_of_card(request, league, screens.days(league))


def _not_in_play(request: ChatRequest, league: League) -> League:
    league = as_organiser(request, league)
    if in_play(league):
        raise Refusal(_("A season is in play. Set the next one's start when it is over."))
    return league


def date(request: ChatRequest, league: League) -> None:
    league = _not_in_play(request, league)
    if not request.text:
        in_place_of_card(request, league, screens.days(league))
        return
    start = None
    if request.text.lower() not in ("off", "none"):
        usual = screens.EVENING if league.setup.night else dates.NOON
        start = times.read_date(request.text, league.zone, timezone.now(), usual)
    if league.season is None or league.season.starts_at != start:
        seasons.open_sign_up(league, author(request), start)
    show(request, league)


def _hours(request: ChatRequest, league: League) -> None:
    league = _not_in_play(request, league)
    day = times.read_date(request.text, league.zone, timezone.now(), dates.NOON)
    in_place_of_card(request, league, screens.hours(league, day.astimezone(league.zone).date()))


def _zone(request: ChatRequest, league: League) -> None:
    league = as_organiser(request, league)
    if request.text:
        league = founding.set_zone(league, author(request), dates.zone_named(request.text))
    request.say(screens.zone_note(league))


def _check_in(request: ChatRequest, league: League) -> None:
    """Whoever is not a member yet joins by it."""
    stranger = not league.active_members.filter(player=request.player).exists()
    if stranger and check_in.is_open(league):
        joining.VERBS["join"](request, league)
    else:
        request.say(check_in.arrive(league, request.player))


VERBS: dict[str, Handler] = {
    "preset": _preset,
    "date": date,
    "hours?": _hours,
    "zone": _zone,
    "checkin": _check_in,
}
