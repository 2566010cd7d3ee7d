"""What organisers can do to one fixture."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils.translation import gettext as _

from games.leagues import acts, results
from games.leagues.acts import By
from games.leagues.locking import lock
from games.leagues.models import Fixture, League, Outcome, Place
from games.matches import officials
from games.matches.models import Cause, Match
from games.players.models import Player
from games.refusal import Refusal


def _locked(given: Fixture) -> tuple[League, Fixture]:
    league = lock(given.round.season.league_id)
    fixture = Fixture.objects.filter(pk=given.pk).first()
    if fixture is None or fixture.places.count() < 2:
        raise Refusal(_("There is nothing to rule on in this fixture."))
    results.take_up(league, fixture)
    return league, fixture


def _running(fixture: Fixture) -> Match:
    if fixture.match is None or fixture.outcome:
        raise Refusal(_("This fixture is not being played."))
    return fixture.match


def _record(
    league: League, verb: str, by: By, fixture: Fixture, about: Player | None = None, **said: object
) -> None:
    players = [place.player for place in fixture.places.all()]
    acts.record(
        league, verb, by, players, in_group=False, about=about, other=None, fixture=fixture, **said
    )


def give_time(fixture: Fixture, by: By, place: Place, hours: int) -> None:
    league, fixture = _locked(fixture)
    officials.give_time(_running(fixture), place.player, timedelta(hours=hours))
    _record(league, "time", by, fixture, place.player, hours=hours)


def pause(fixture: Fixture, by: By, *, paused: bool = True) -> None:
    league, fixture = _locked(fixture)
    officials.hold(_running(fixture), held=paused)
    _record(league, "paused" if paused else "resumed", by, fixture)


def forfeit(fixture: Fixture, by: By, place: Place) -> None:
    league, fixture = _locked(fixture)
    if fixture.outcome:
        raise Refusal(_("This fixture is decided. Correct its result instead."))
    _record(league, "forfeit", by, fixture, place.player)
    results.forfeit(league, place, Cause.ORGANISER)


def correct(fixture: Fixture, by: By, places: Mapping[int, int]) -> None:
    """Sets the result, given as a place for each seat of the fixture."""
    league, fixture = _locked(fixture)
    ruled = _rule(league, fixture, Outcome.RULING, places)
    _record(league, "corrected", by, fixture, places=" – ".join(str(each.place) for each in ruled))


def void(fixture: Fixture, by: By) -> None:
    league, fixture = _locked(fixture)
    _rule(league, fixture, Outcome.VOID, {})
    _record(league, "void", by, fixture)


def _rule(
    league: League, fixture: Fixture, outcome: Outcome, given: Mapping[int, int]
) -> list[Place]:
    places = list(fixture.places.all())
    for place in places:
        place.place = given.get(place.seat)
        place.forfeited &= len(set(given.values())) > 1 and place.place == max(given.values())
        if fixture.match and (seat := fixture.match.seat_of(place.player)):
            place.score = seat.score
    results.decide(league, fixture, outcome, places)
    if fixture.match:
        officials.overrule(
            fixture.match, {each.player_id: each.place for each in places if each.place}
        )
        Match.objects.filter(pk=fixture.match.pk).update(owed_to_league=False)
    return places
