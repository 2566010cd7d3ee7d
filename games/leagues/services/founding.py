"""Founding a league from a preset, and the time zone that it keeps."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues import dates, presets
from games.leagues.models import League, Season
from games.leagues.services import acts, seasons
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.players import times, zones
from games.players.models import Group, Player
from games.players.services import change


def found(
    by: By,
    name: str,
    preset: str,
    values: Mapping[str, Any],
    options: str = "",
    *,
    group: Group | None = None,
    organiser: Player | None = None,
) -> League:
    """`values` are those of the preset's fields. Further `options` go before both."""
    chosen = presets.named(preset)
    league = seasons.found(by, name, group, organiser=organiser)
    setup = chosen.answered(values).changed(options)
    setup.match.require_installed()
    setup.check_calendar()
    change(league, setup_words=str(setup), time_zone=values.get("zone") or league.time_zone)
    if start := values.get("starts_at"):
        start = start.replace(tzinfo=start.tzinfo or league.zone)
        times.require_on_the_clock(start)
        seasons.open_sign_up(league, by, start)
    elif setup.monthly:
        seasons.open_sign_up(league, by, dates.next_first(timezone.now(), league.zone))
    return league


def adopt(league: League, by: By, preset: str, values: Mapping[str, Any] | None = None) -> League:
    """Sets up a league that is already founded. Its game and who may sign up stay as they are."""
    league = lock(league, by, group_admins=True)
    if league.begun_seasons.exists():
        raise Refusal(_("%s has begun, so change its options one by one.") % league, "has-begun")
    before = league.setup
    setup = presets.named(preset).answered(values or {}).changed(f"game={before.match.game.name}")
    return seasons.change_setup(league, by, str(replace(setup, signup=before.signup)))


def set_zone(league: League, by: By, zone: str) -> League:
    """A start that is set keeps its time on the wall clock, if that is still to come."""
    league = lock(league, by, group_admins=True)
    before = league.zone
    change(league, time_zone=zone)
    acts.record(league, "zone", by, zone=zones.shown(zone))
    season = league.season
    if season and season.status == Season.Status.SIGN_UP and season.starts_at:
        moved = season.starts_at.astimezone(before).replace(tzinfo=league.zone)
        if not season.check_in_until and timezone.now() < moved != season.starts_at:
            seasons.open_sign_up(league, by, moved)
    return league
