"""What a league does by itself: takes up results, deals fixtures, and moves its season on."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db.models import F, QuerySet, Value
from django.utils import timezone

from games.core.game import CHOSEN
from games.leagues.models import Fixture, League, Outcome, Round, Season
from games.leagues.services import (
    acts,
    check_in,
    digests,
    draws,
    results,
    rounds,
    seasons,
    starting,
    titles,
)
from games.leagues.services.locking import lock
from games.matches import timekeeping
from games.matches.clock import SILENCE
from games.matches.models import Heartbeat, Match, Step
from games.notices.models import Kind
from games.notices.services import waiting

# For a turn that cannot be announced. One chat's trouble must not hold a league up for good.
LONGEST_WAIT = timedelta(days=3)


def _owed() -> QuerySet[Fixture]:
    ended = Match.objects.filter(owed_to_league=True, ended_at__isnull=False)
    return Fixture.objects.filter(match__in=ended)


def due(unheard: Mapping[int, datetime] | None = None) -> list[int]:
    """The leagues to `run`. `unheard` says since when each person has had an update waiting."""
    now = timezone.now()
    free = League.objects.exclude(stuck_until__gt=now).values_list("pk", flat=True)
    owed = _owed().values("round__season__league")
    pks = {*free.filter(wake_at__lte=now), *free.filter(pk__in=owed)}
    if not pks or not timekeeping.in_contact():
        return []
    return sorted(pks - _waiting_for(unheard) if unheard else pks)


def _waiting_for(unheard: Mapping[int, datetime]) -> set[int]:
    """A move that came before a deadline is played before that deadline is judged."""
    rounds = Round.objects.filter(
        status=Round.Status.OPEN,
        deadline__lte=timezone.now(),
        season__entries__player__telegram_id__in=unheard,
    )
    rows = rounds.values_list("season__league", "season__entries__player__telegram_id", "deadline")
    return {league for league, who, ends in rows if who and ends and unheard[who] <= ends}


def follow_downtime() -> None:
    """Moves every open round's deadline at once, rather than run each league for it."""
    total = Heartbeat.objects.filter(pk=1).values("downtime")
    behind = Round.objects.filter(status=Round.Status.OPEN, downtime__lt=total)
    if behind.exists():
        now = timekeeping.downtime()
        behind.update(deadline=F("deadline") + (Value(now) - F("downtime")), downtime=now)


def wake_for(match: Match) -> None:
    leagues = Fixture.objects.filter(match=match).values("round__season__league")
    League.objects.filter(pk__in=leagues).update(wake_at=timezone.now())


def postpone(pk: int, delay: timedelta) -> None:
    """After a fault. Nothing is dealt in the meantime, so the deadline waits too."""
    League.objects.filter(pk=pk).update(stuck_until=timezone.now() + delay)
    open_rounds = Round.objects.filter(season__league=pk, status=Round.Status.OPEN)
    open_rounds.update(deadline=F("deadline") + delay)


def run(pk: int) -> None:
    league = lock(pk, acts.ITSELF)
    for fixture in _owed().filter(round__season__league=league).order_by("match__ended_at"):
        results.take_up(league, fixture)
    titles.award_owed(league)
    season, next_event = league.season, None
    if season and season.status == Season.Status.SIGN_UP:
        next_event = starting.attend(league, season)
    elif season and (current := season.current_round) and current.status == Round.Status.OPEN:
        next_event = _play(league, current)
    league.refresh_from_db(fields=["digest_at"])
    if league.digest_at and league.digest_at <= timezone.now():
        digests.send(league)
        league.digest_at = None
    wake_at = min(filter(None, (next_event, league.digest_at)), default=None)
    League.objects.filter(pk=pk).update(wake_at=wake_at)


def _play(league: League, current: Round) -> datetime | None:
    setup, deadline = current.season.setup, rounds.allow_for_outages(current)
    closes_itself = setup.pairings == "auto" and (current.knockout or not setup.ladder)
    played_out = closes_itself and not current.fixtures.filter(outcome="").exists()
    overdue = timezone.now() - deadline
    if not played_out and timedelta() <= overdue < LONGEST_WAIT and _someone_untold(current):
        return timezone.now() + SILENCE
    if played_out or overdue >= timedelta():
        close_round(current, acts.ITSELF)
    elif not rounds.open_fixtures(league, current):
        return deadline
    return timezone.now()


def _someone_untold(current: Round) -> bool:
    """Whether a wait is going on that will move the deadline once it is over."""
    hands = waiting().filter(kind=Kind.HAND, created_at__lt=timezone.now() - timekeeping.LONG_WAIT)
    waiting_matches = rounds.matches(current).filter(pk__in=hands.values("subject"))
    return any(match.untold_since for match in waiting_matches)


def close_round(current: Round, by: acts.By) -> None:
    """Closes the round, and goes on to the next or to the end of the season."""
    rounds.close(current, by)
    season, league = current.season, lock(current.season.league_id, by)
    if season.setup.night:
        check_in.leave_out_absent(league, current)
    if following := season.current_round or draws.next_round(season):
        seasons.offer(league, following)
    else:
        played = season.rounds.filter(fixtures__outcome__in=(Outcome.PLAYED, Outcome.RULING))
        moved = Step.objects.filter(
            seat__match__in=season.rounds.values("fixtures__match"), cause__in=CHOSEN
        )
        # A league in which nobody plays any more stops, rather than deal to them for ever.
        alive = played.exists() or moved.exists()
        seasons.finish(league, season, roll_over=alive and league.setup.rollover == "on")
