"""How far each of some leagues has got, in as many queries for a hundred as for one."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext as _

from games.leagues.models import League, Member, Round, Season


@dataclass(frozen=True)
class Progress:
    league: League
    members: int
    season: Season | None  # the latest
    round: Any  # the current one, with its fixtures' `total` and how many are `decided`

    @property
    def state(self) -> str:
        if self.league.archived_at:
            return _("archived")
        if self.season is None:
            return "–"
        said = {"number": self.season.number, "status": self.season.get_status_display()}
        return _("Season %(number)d: %(status)s") % said


def counted(rounds: Any) -> Any:
    decided = Count("fixtures", filter=Q(fixtures__outcome__gt=""))
    return rounds.annotate(total=Count("fixtures"), decided=decided)


def of(leagues: list[League]) -> list[Progress]:
    by_pk = {league.pk: league for league in leagues}
    active = Member.objects.filter(league__in=by_pk, status=Member.Status.ACTIVE)
    members = dict(active.values_list("league").annotate(Count("pk")))
    later = Season.objects.filter(league=OuterRef("league"), number__gt=OuterRef("number"))
    seasons = {
        season.pk: season for season in Season.objects.filter(~Exists(later), league__in=by_pk)
    }
    unfinished = Round.objects.filter(season__in=seasons).exclude(status=Round.Status.CLOSED)
    # The earliest of each season comes last, and so stays.
    rounds = {each.season_id: each for each in counted(unfinished).order_by("-number")}
    latest = {}
    for season in seasons.values():
        season.league = by_pk[season.league_id]
        if current := rounds.get(season.pk):
            current.season = season
        latest[season.league_id] = season, current
    return [
        Progress(league, members.get(league.pk, 0), *latest.get(league.pk, (None, None)))
        for league in leagues
    ]
