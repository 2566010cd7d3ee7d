"""A season that starts by itself. The caller holds the league's lock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.common.refusal import Refusal
from games.leagues.models import League, Season
from games.leagues.services import acts, check_in, seasons
from games.players.models import Player
from games.players.services import change

# After an outage. People do not wait for a club night for longer than this.
LATEST_NIGHT = timedelta(minutes=30)


def attend(league: League, season: Season) -> datetime | None:
    """Does what is due in a season's sign-up, and gives when to look again."""
    now, start = timezone.now(), season.starts_at
    if start is None:
        return None
    if not league.setup.night:
        return start if start > now else _start(league, season)
    if (due := season.check_in_until or start - check_in.OPENS_BEFORE) > now:
        return due
    if now > (season.check_in_until or start) + LATEST_NIGHT:
        _call_off(league, season, "night-missed", again=True)
    elif season.check_in_until is None:
        check_in.begin(league, season, acts.ITSELF, start)
    elif (present := league.active_members.filter(checked_in=True).count()) < 2:
        # If nobody comes at all it stops, rather than call them every week for ever.
        _call_off(league, season, "night-off", again=present > 0)
    else:
        _start(league, season)
    return now


def _start(league: League, season: Season) -> datetime:
    try:
        with transaction.atomic():
            seasons.start(league, acts.ITSELF)
    except Refusal:
        change(season, starts_at=None, check_in_until=None)
        told = league.organisers.all()
        acts.record(league, "not-started", acts.ITSELF, told, season=season.number)
    return timezone.now()


def _call_off(league: League, season: Season, verb: str, *, again: bool) -> None:
    following = seasons.next_start(league, season)
    waiting = league.members.filter(checked_in=True)
    told = [*Player.objects.filter(memberships__in=waiting), *league.organisers.all()]
    waiting.update(checked_in=False)
    change(season, starts_at=None, check_in_until=None)
    acts.record(league, verb, acts.ITSELF, told, in_group=True)
    if again and league.setup.rollover == "on":
        seasons.open_sign_up(league, acts.ITSELF, following)
