"""A league's standings, results and invitations as rows for a spreadsheet.

The headings are English in every language, so that a program can rely on them.
"""

from collections.abc import Iterator, Sequence

from games.leagues.models import League, Member, Participant, Season
from games.leagues.scoring.standings import champions, standings
from games.leagues.services import roster

Rows = Iterator[Sequence[object]]


def standings_rows(season: Season) -> Rows:
    tie_breaks = [] if season.setup.ladder else map(str, season.setup.tiebreaks)
    heads = "division", "rank", "name", "played", "points", "rating"
    yield *heads, "deducted", *tie_breaks, "champion"
    crowned = champions(season) if season.ended_at else []
    for rows in standings(season):
        for row in rows:
            entry, points = row.entry, round(float(row.points), 2)
            values = entry.division, row.rank, str(entry), row.played, points, row.rating
            broken = (round(float(each), 2) for each in row.tie_breaks)
            yield *values, entry.deducted, *broken, "yes" if entry in crowned else None


def results_rows(season: Season) -> Rows:
    yield "round", "fixture", "match", "outcome", "name", "place", "score"
    parts = Participant.objects.filter(fixture__round__season=season).exclude(fixture__outcome="")
    ordered = parts.order_by("fixture__round__number", "fixture", "place")
    for part in ordered.select_related("fixture__round", "player"):
        fixture = part.fixture
        where = fixture.round.number, fixture.pk, fixture.match_id
        yield *where, fixture.outcome, season.league.name_of(part.player), part.place, part.score


def invitations_rows(league: League) -> Rows:
    yield "name", "username", "link"
    prefix = roster.start_link() + "invite-"
    for member in league.members.filter(status=Member.Status.INVITED).order_by("pk"):
        yield member.name, member.username, prefix + member.key
