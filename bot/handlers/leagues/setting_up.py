"""Setting a season up, starting it and ending it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers.leagues import founding
from bot.handlers.leagues.cards import Handler, as_organiser, author, in_place_of_card, played, show
from bot.handlers.request import ChatRequest, out_of_date
from bot.screens.leagues import card, parts, set_up
from bot.ui.screen import Screen, lines
from games.common.refusal import Refusal
from games.leagues import dates
from games.leagues.models import League, Season
from games.leagues.services import seasons
from games.leagues.verbs import of_leagues, perform
from games.players import times


def _require_not_in_play(league: League) -> None:
    if season := league.seasons.filter(status=Season.Status.PLAYING).first():
        raise Refusal(_("Season %d is already in play. /league shows it.") % season.number)


def _set(request: ChatRequest, league: League) -> None:
    league = seasons.change_setup(as_organiser(request, league), author(request), request.text)
    in_place_of_card(request, league, set_up.set_up(league))


def _is_a_date(text: str, league: League) -> bool:
    try:
        times.read_date(text, league.zone, timezone.now(), dates.NOON)
    except Refusal as refusal:
        return refusal.code == "no-such-day"
    return True


def _start(request: ChatRequest, league: League) -> None:
    """Typed options start the season at once, unless there is something to warn of."""
    league = as_organiser(request, league)
    _require_not_in_play(league)
    if _is_a_date(request.text, league):
        founding.date(request, league)
        return
    league = seasons.change_setup(league, author(request), request.text)
    if request.text and not request.toast and not seasons.forecast(league).warnings():
        _begin_season(request, league)
    else:
        in_place_of_card(request, league, set_up.set_up(league))


def _start_now(request: ChatRequest, league: League) -> None:
    league = as_organiser(request, league)
    # The button counts the seasons before it, so that an old one cannot start another.
    finished, _space, shown = request.text.partition(" ")
    if finished != str(league.seasons.filter(ended_at__isnull=False).count()):
        raise out_of_date()
    _require_not_in_play(league)
    if shown in ("", set_up.setup_mark(league)):
        _begin_season(request, league)
    else:
        request.say(_("The set-up has changed since that was shown. Look it over again."))
        in_place_of_card(request, league, set_up.set_up(league))


def _begin_season(request: ChatRequest, league: League) -> None:
    perform(of_leagues.START, league, author(request))
    if league.setup.night:
        show(request, league)
        return
    season = played(league)
    text = lines(
        parts.heading(league, season),
        card.summary(season.setup),
        *seasons.forecast(league).lines(),
    )
    in_place_of_card(request, league, Screen(text))


def _end(request: ChatRequest, league: League) -> None:
    league = as_organiser(request, league)
    if (season := league.season) is None:
        raise Refusal(_("No season of %s is going on.") % league)
    if season.status == Season.Status.PLAYING:
        request.show(set_up.end_question(league, season))
    else:
        perform(of_leagues.CLOSE, league, author(request))
        show(request, league)


def _end_now(request: ChatRequest, league: League) -> None:
    league = as_organiser(request, league)
    if league.season is None or request.text != str(league.season.pk):
        raise out_of_date()
    perform(of_leagues.CLOSE, league, author(request))
    show(request, league)


VERBS: dict[str, Handler] = {
    "start": _start,
    "set": _set,
    "start!": _start_now,
    "end": _end,
    "end!": _end_now,
}
