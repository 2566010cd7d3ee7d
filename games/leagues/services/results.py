"""How a fixture gets its outcome. The caller holds the league's lock."""

from datetime import timedelta

from django.utils import timezone

from games.core.game import CHOSEN, Cause
from games.core.ranking import places
from games.leagues.lapses import A_FAIR_CHANCE
from games.leagues.models import Fixture, League, Outcome, Participant, sides_of
from games.leagues.scoring import ratings
from games.matches import news, officials
from games.matches.locking import lock
from games.matches.models import Match, Seat, Status
from games.notices.models import Kind

DIGEST_AFTER = timedelta(hours=1)


def take_up(league: League, fixture: Fixture) -> None:
    """Turns the end of the fixture's match into its result, if that has not been done."""
    owed = Match.objects.filter(pk=fixture.match_id or 0, owed_to_league=True)
    if not owed.filter(ended_at__isnull=False).update(owed_to_league=False):
        return
    match = Match.objects.get(pk=fixture.match_id or 0)
    if match.begun_at is None:
        fixture.delete()
        return
    parts = list(fixture.participants.all())
    for part in parts:
        if seat := match.seat_of(part.player):
            part.place, part.score = seat.place, seat.score
            part.came = _came(seat)
            part.forfeited |= seat.resigned and not part.came
    teams = sides_of(match.options.game, parts)
    if match.status not in (Status.FINISHED, Status.DECIDED):
        outcome = Outcome.VOID
    elif sum(not all(part.forfeited for part in team) for team in teams) < 2:
        outcome = Outcome.FORFEIT
    else:
        outcome = Outcome.PLAYED if match.status == Status.FINISHED else Outcome.DEADLINE
    decide(league, fixture, outcome, parts)
    if match.status == Status.FINISHED:
        # Its players may have the result already, without what it means in the league.
        news.tell_seats(match.seating, Kind.ASIDE)


def _came(seat: Seat) -> bool | None:
    causes = set(seat.steps.values_list("cause", flat=True).distinct())
    if causes.intersection(CHOSEN):
        return True
    return False if Cause.CLOCK in causes or seat.time_used >= A_FAIR_CHANCE else None


def decide(league: League, fixture: Fixture, outcome: Outcome, parts: list[Participant]) -> None:
    """Stores the result. Places need only be in order; those who forfeited come last."""
    # The forfeits stored so far are withdrawals and rulings. Those of the clock are yet to be.
    chosen = (
        any(part.came for part in parts) or fixture.participants.filter(forfeited=True).exists()
    )
    fixture.idle = outcome != Outcome.RULING and not chosen
    numbers = places([(part.forfeited, part.place or 9) for part in parts])
    for part, number in zip(parts, numbers, strict=True):
        part.place = None if outcome == Outcome.VOID else number
        part.save()
    correcting = bool(fixture.outcome)
    fixture.outcome, fixture.decided_at = outcome, fixture.decided_at or timezone.now()
    fixture.save()
    if correcting:
        ratings.rate_afresh(league)
    else:
        ratings.rate(fixture, league)
        League.objects.filter(pk=league.pk, digest_at=None).update(
            digest_at=timezone.now() + DIGEST_AFTER
        )


def forfeit(league: League, part: Participant, cause: Cause, *, preview: bool) -> None:
    """The player scores nothing in the fixture. Any two who are left still play it."""
    fixture = Fixture.objects.get(pk=part.fixture_id)
    match = lock(fixture.match_id) if fixture.match_id else None
    if match is None or match.status == Status.RUNNING:
        Participant.objects.filter(pk=part.pk).update(forfeited=True)
    if match:
        seat = match.seat_of(part.player)
        if match.status == Status.RUNNING and seat and not seat.resigned:
            officials.take_out(match, part.player, cause, preview=preview)
        take_up(league, fixture)
    elif fixture.participants.filter(forfeited=False).count() < 2:
        decide(league, fixture, Outcome.FORFEIT, list(fixture.participants.all()))
