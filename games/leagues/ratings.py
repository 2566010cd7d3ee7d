"""Ratings, which follow from a league's results in the order in which they were first decided."""

from collections.abc import Iterable
from itertools import groupby

from openskill.models import PlackettLuce

from games.leagues.models import Fixture, League, Member, Place

MODEL = PlackettLuce()


def shown(rated: Member | Place) -> int:
    """A cautious estimate of skill. A newcomer has 1000."""
    rating = MODEL.rating(rated.mu, rated.sigma)
    return round(1000 + 40 * rating.ordinal())


def rate(fixture: Fixture, league: League) -> None:
    """Takes in the league's newest result."""
    places = list(fixture.places.all())
    _rate(places, league.members.filter(player__in=[place.player_id for place in places]))


def rate_afresh(league: League) -> None:
    members = list(league.members.filter(player__isnull=False))
    for member in members:
        member.mu = member.sigma = None
    decided = Place.objects.filter(fixture__round__season__league=league).exclude(
        fixture__outcome=""
    )
    _rate(list(decided.order_by("fixture__decided_at", "fixture", "seat")), members)


def _rate(places: list[Place], members: Iterable[Member]) -> None:
    member_of = {member.player_id: member for member in members}
    for place in places:
        place.mu = place.sigma = None
    for _, at_table in groupby(places, lambda place: place.fixture_id):
        # Only those who sat down are rated, and only where there is a result.
        rated = [place for place in at_table if place.place and place.score is not None]
        if len(rated) > 1:
            who = [member_of[place.player_id] for place in rated]
            teams = [[MODEL.rating(member.mu, member.sigma)] for member in who]
            after = MODEL.rate(teams, ranks=[float(place.place or 0) for place in rated])
            for place, member, (rating,) in zip(rated, who, after, strict=True):
                place.mu, place.sigma = member.mu, member.sigma = rating.mu, rating.sigma
    Place.objects.bulk_update(places, ["mu", "sigma"], batch_size=200)
    Member.objects.bulk_update(member_of.values(), ["mu", "sigma"], batch_size=200)
