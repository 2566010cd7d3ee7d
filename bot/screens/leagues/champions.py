"""A league's champions, the latest first."""

from itertools import groupby

from django.utils.translation import gettext as _

from bot.screens.leagues.parts import heading, more, person
from bot.ui import phrases
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.common import locales
from games.leagues.models import League
from games.leagues.scoring import titles

MOST_TITLES = 30


def screen(league: League) -> Screen:
    won = titles.of_league(league)
    seasons = [
        _("🏆 Season %(number)d: %(names)s")
        % {"number": number, "names": locales.listed([person(league, e.player) for e in entries])}
        for number, entries in groupby(won[:MOST_TITLES], lambda entry: entry.season.number)
    ]
    listed = lines(*seasons, more(won.count() - MOST_TITLES)) or _("Nobody has won a season yet.")
    page = phrases.page(_("The league's page"), "league", league.page_key)
    return Screen(paragraphs(lines(heading(league), bold(_("Champions"))), listed, page))
