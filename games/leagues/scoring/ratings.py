"""Ratings, which follow from a league's results in the order in which they were first decided."""

from collections.abc import Iterable
from itertools import chain, groupby

from django.db.models import Q, QuerySet
from openskill.models import PlackettLuce

from games.core.game import AnyGame
from games.leagues.models import Fixture, League, Member, Participant, sides_of
from games.leagues.scoring.parts import Part

MODEL = PlackettLuce()
NEWCOMER = 1000


def shown(rated: Member | Participant | Part) -> int:
    """A cautious estimate of skill. A newcomer has 1000."""
    if rated.mu is None or rated.sigma is None:
        return NEWCOMER
    return round(NEWCOMER + 40 * (rated.mu - 3 * rated.sigma))


def before_and_after(parts: QuerySet[Participant], player: int) -> tuple[int, int] | None:
    """The player's rating around those of their parts, which are one league's. None if unrated."""
    order = "fixture__decided_at", "fixture"
    rated = Participant.objects.filter(player=player, mu__isnull=False).order_by(*order)
    within = list(rated.filter(pk__in=parts).select_related("fixture__round__season"))
    if not within:
        return None
    first = within[0].fixture
    earlier = Q(fixture__decided_at__lt=first.decided_at) | Q(
        fixture__decided_at=first.decided_at, fixture__lt=first.pk
    )
    last = rated.filter(earlier, entry__season__league=first.round.season.league_id).last()
    return shown(last) if last else NEWCOMER, shown(within[-1])


def rate(fixture: Fixture, league: League) -> None:
    """Takes in the league's newest result."""
    parts = list(fixture.participants.all())
    members = league.members.filter(player__in=[part.player_id for part in parts])
    _rate(league, parts, members)


def rate_afresh(league: League) -> None:
    members = list(league.members.filter(player__isnull=False))
    for member in members:
        member.mu = member.sigma = None
    parts = Participant.objects.filter(fixture__round__season__league=league)
    decided = parts.exclude(fixture__outcome="").order_by("fixture__decided_at", "fixture", "seat")
    _rate(league, list(decided), members)


def _rate(league: League, parts: list[Participant], members: Iterable[Member]) -> None:
    member_of = {member.player_id: member for member in members}
    for part in parts:
        part.mu = part.sigma = None
    for _, at_table in groupby(parts, lambda part: part.fixture_id):
        teams = _teams(league.setup.match.game, at_table)
        if len(teams) < 2:
            continue
        who = [[member_of[part.player_id] for part in team] for team in teams]
        before = [[MODEL.rating(member.mu, member.sigma) for member in team] for team in who]
        after = MODEL.rate(before, ranks=[float(team[0].place or 0) for team in teams])
        for part, rating in zip(chain(*teams), chain(*after), strict=True):
            member = member_of[part.player_id]
            part.mu, part.sigma = member.mu, member.sigma = rating.mu, rating.sigma
    Participant.objects.bulk_update(parts, ["mu", "sigma"], batch_size=200)
    Member.objects.bulk_update(member_of.values(), ["mu", "sigma"], batch_size=200)


def _teams(game: AnyGame, parts: Iterable[Participant]) -> list[list[Participant]]:
    """Those who sat down and have a result. If partners placed apart, everyone is rated alone."""
    rated = [part for part in parts if part.place and part.score is not None]
    if all(part.place == 1 and not part.score for part in rated) and not all(p.came for p in rated):
        return []  # A tie before play had begun shows nothing, and would still raise a rating.
    teams = sides_of(game, rated)
    together = all(part.place == team[0].place for team in teams for part in team)
    return teams if together else [[part] for part in rated]
