"""How a fixture gets its outcome. The caller holds the league's lock."""

from datetime import timedelta

from django.utils import timezone

from games.leagues import ratings, sides
from games.leagues.models import Fixture, League, Outcome, Place
from games.matches import play
from games.matches.locking import lock
from games.matches.models import Cause, Match, Seat, Status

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
    places = list(fixture.places.all())
    for place in places:
        if seat := match.seat_of(place.player):
            place.place, place.score = seat.place, seat.score
            place.forfeited |= _never_came(seat)
    teams = sides.of_fixture(match.options.game, places)
    if match.status not in (Status.FINISHED, Status.DECIDED):
        outcome = Outcome.VOID
    elif sum(not all(place.forfeited for place in team) for team in teams) < 2:
        outcome = Outcome.FORFEIT
    else:
        outcome = Outcome.PLAYED if match.status == Status.FINISHED else Outcome.DEADLINE
    decide(league, fixture, outcome, places)


def _never_came(seat: Seat) -> bool:
    return seat.resigned and not seat.steps.filter(cause=Cause.PLAYER).exists()


def decide(league: League, fixture: Fixture, outcome: Outcome, places: list[Place]) -> None:
    """Stores the result. Places need only be in order; those who forfeited come last."""
    order = [(place.forfeited, place.place or 9) for place in places]
    for place, own in zip(places, order, strict=True):
        place.place = None if outcome == Outcome.VOID else 1 + sum(other < own for other in order)
        place.save()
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


def forfeit(league: League, place: Place, cause: Cause) -> None:
    """The player scores nothing in the fixture. Any two who are left still play it."""
    fixture = Fixture.objects.get(pk=place.fixture_id)
    match = lock(fixture.match_id) if fixture.match_id else None
    if match is None or match.status == Status.RUNNING:
        Place.objects.filter(pk=place.pk).update(forfeited=True)
    if match:
        seat = match.seat_of(place.player)
        if match.status == Status.RUNNING and seat and not seat.resigned:
            play.resign(match, place.player, cause)
        take_up(league, fixture)
    elif fixture.places.filter(forfeited=False).count() < 2:
        decide(league, fixture, Outcome.FORFEIT, list(fixture.places.all()))
