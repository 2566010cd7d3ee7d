"""What a league does by itself: takes up results, deals fixtures, and moves its season on."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import prepared
from games.leagues import acts, digests, draws, members, results, rounds, seasons
from games.leagues.locking import lock
from games.leagues.models import Fixture, League, Outcome, Round, Season
from games.matches import clocks
from games.matches.models import Cause, Match, Step
from games.refusal import Refusal


def _owed() -> QuerySet[Fixture]:
    ended = Match.objects.filter(owed_to_league=True, ended_at__isnull=False)
    return Fixture.objects.filter(match__in=ended)


def due() -> list[int]:
    """The leagues to `run`. None while players cannot be heard, as moves may be on their way."""
    now = timezone.now()
    pks = sorted({pk for (pk,) in (*_woken(now), *_owed_a_result(now))})
    return pks if pks and clocks.in_contact() else []


def _not_stuck(now: datetime) -> QuerySet[League]:
    return League.objects.filter(Q(stuck_until__isnull=True) | Q(stuck_until__lte=now))


@prepared.select
def _woken(now: datetime) -> QuerySet[League, tuple[int]]:
    return _not_stuck(now).filter(wake_at__lte=now).values_list("pk")


@prepared.select
def _owed_a_result(now: datetime) -> QuerySet[League, tuple[int]]:
    return _not_stuck(now).filter(pk__in=_owed().values("round__season__league")).values_list("pk")


def postpone(pk: int, delay: timedelta) -> None:
    League.objects.filter(pk=pk).update(stuck_until=timezone.now() + delay)


def run(pk: int) -> None:
    league = lock(pk)
    for fixture in _owed().filter(round__season__league=league).order_by("match__ended_at"):
        results.take_up(league, fixture)
    season, next_event = league.season, None
    if season and season.status == Season.Status.SIGN_UP:
        next_event = _sign_up(league, season)
    elif season and (current := season.current_round) and current.status == Round.Status.OPEN:
        next_event = _play(league, current)
    league.refresh_from_db(fields=["digest_at"])
    if league.digest_at and league.digest_at <= timezone.now():
        digests.send(league)
        league.digest_at = None
    wake_at = min(filter(None, (next_event, league.digest_at)), default=None)
    League.objects.filter(pk=pk).update(wake_at=wake_at)


def _sign_up(league: League, season: Season) -> datetime | None:
    if season.starts_at is None or season.starts_at > timezone.now():
        return season.starts_at
    try:
        with transaction.atomic():
            seasons.start(league, acts.ITSELF)
    except Refusal:
        season.starts_at = None
        season.save()
        acts.record(
            league, "not-started", acts.ITSELF, league.organisers.all(), season=season.number
        )
    return timezone.now()


def _play(league: League, current: Round) -> datetime | None:
    setup, deadline = current.season.setup, rounds.allow_for_downtime(current)
    closes_itself = setup.pairings == "auto" and (current.knockout or not setup.ladder)
    played_out = closes_itself and not current.fixtures.filter(outcome="").exists()
    if played_out or deadline <= timezone.now():
        close_round(current, acts.ITSELF)
    elif not rounds.open_fixtures(league, current):
        return deadline
    return timezone.now()


def close_round(current: Round, by: acts.By) -> None:
    """Closes the round, and goes on to the next or to the end of the season."""
    rounds.close(current, by)
    season, league = current.season, lock(current.season.league_id)
    if following := season.current_round or draws.next_round(season):
        seasons.offer(league, following)
    else:
        members.drop_no_shows(season)
        played = season.rounds.filter(
            fixtures__outcome__in=(Outcome.PLAYED, Outcome.RULING)
        ).exists()
        moved = Step.objects.filter(
            seat__match__in=season.rounds.values("fixtures__match"), cause=Cause.PLAYER
        )
        # A league in which nobody plays any more stops, rather than deal to them for ever.
        alive = played or moved.exists()
        seasons.finish(league, season, roll_over=alive and league.setup.rollover == "on")
