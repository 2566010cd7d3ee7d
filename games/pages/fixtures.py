"""Published fixtures, a page at a time."""

from dataclasses import dataclass
from itertools import chain

from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from games.common import phrases
from games.leagues import queries
from games.leagues.models import Fixture, League, Outcome, Participant, Round
from games.pages.people import People, Person

PAGE = 24


@dataclass(frozen=True)
class Listed:
    fixture: Fixture
    state: str
    parts: list[tuple[Person, Participant]]
    ranked: bool
    partners: list[Participant]  # each plays with the one listed before


def published(league: League) -> QuerySet[Fixture]:
    own = queries.without_lobbies(Fixture.objects.filter(round__season__league=league))
    return own.exclude(round__status=Round.Status.DRAFT)


def context(fixtures: QuerySet[Fixture], people: People, number: int | None) -> dict[str, object]:
    """Those still to be decided come first, and then the latest results."""
    ordered = fixtures.order_by(F("decided_at").desc(nulls_first=True), "pk")
    page = Paginator(queries.with_participants(ordered), PAGE).get_page(number)
    return {"page": page, "fixtures": [_listed(fixture, people) for fixture in page]}


def _listed(fixture: Fixture, people: People) -> Listed:
    ranked = fixture.outcome not in ("", Outcome.BYE, Outcome.VOID)
    sides = fixture.sides
    parts = sorted(chain(*sides), key=lambda part: part.place or 0)
    state, match = queries.state(fixture), fixture.match
    if not fixture.outcome and match and match.mover_id and not match.paused:
        state = phrases.filled(_("%s to play"), phrases.name(people[match.mover_id].name))
    named = [(people[part.player_id], part) for part in parts]
    return Listed(fixture, state, named, ranked, [each for side in sides for each in side[1:]])
