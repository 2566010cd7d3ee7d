"""The presets, and the few questions that each asks."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.screens.leagues.parts import heading, league_button
from bot.ui.buttons import Button
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.common import locales
from games.leagues import dates
from games.leagues.models import League
from games.leagues.presets import PRESETS, Preset
from games.players import zones

EVENING = time(20)
HOURS = tuple(time(hour) for hour in (12, 15, 18, 19, 20, 21))


def offer(league: League) -> tuple[str, list[list[Button]]]:
    kinds = PRESETS.values()
    text = lines(*(f"{bold(str(each.label))} · {each.explains}" for each in kinds))
    buttons = [league_button(str(each.label), league, "preset", each.slug) for each in kinds]
    return paragraphs(_("What kind of league is it?"), text), grid(buttons, 2)


def question(league: League, preset: Preset) -> Screen:
    if not preset.asks.fits(league.setup):
        answers = [league_button(_("Go on"), league, "preset", preset.slug, "auto")]
        asked = None
    else:
        answers = [
            league_button(
                _("Full matches") if each == "auto" else str(each),
                league,
                "preset",
                preset.slug,
                each,
            )
            for each in preset.asks.offered
        ]
        asked = bold(str(preset.asks.label))
    top = lines(f"{heading(league)} · {preset.label}", str(preset.explains))
    return Screen(paragraphs(top, asked), [answers, [league_button(_("Back"), league, "show")]])


def days(league: League) -> Screen:
    now, night = timezone.now(), league.setup.night
    today = now.astimezone(league.zone).date()
    first = today if night and _hours_left(league, today) else today + timedelta(days=1)
    week = [first + timedelta(days=count) for count in range(7 if night else 6)]
    buttons = [
        league_button(_day(each), league, "hours?" if night else "date", each) for each in week
    ]
    rows = grid(buttons, 3)
    if league.setup.monthly:
        start = dates.next_first(now, league.zone).astimezone(league.zone).date()
        label = _("With the new month: %s") % _day(start)
        rows = [[league_button(label, league, "date", start)], *rows]
    by_hand = league_button(_("I'll start it myself"), league, "date", "off")
    return _when(league, _("When does it start?"), [*rows, [by_hand]])


def hours(league: League, day: date) -> Screen:
    buttons = [
        league_button(f"{each:%H:%M}", league, "date", day, f"{each:%H%M}")
        for each in _hours_left(league, day)
    ]
    rows = [*grid(buttons, 3), [league_button(_("Back"), league, "date")]]
    return _when(league, _("At what time on %s?") % _day(day), rows)


def _hours_left(league: League, day: date) -> list[time]:
    return [each for each in HOURS if datetime.combine(day, each, league.zone) > timezone.now()]


def _day(day: date) -> str:
    return locales.day(day, "MMMEd")


def _when(league: League, asked: str, rows: list[list[Button]]) -> Screen:
    typed = _("Or type it, like <code>/league date friday 19:30</code>")
    return Screen(paragraphs(heading(league), lines(bold(asked), typed), zone_note(league)), rows)


def zone_note(league: League) -> str:
    text = _("The league's time zone is %s. To change it, name a city: /league zone Paris")
    return text % zones.shown(league.zone.key)
