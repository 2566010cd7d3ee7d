"""What a verb has changed, found by comparing the leagues before and after it."""

from django.db.models import Max, Model, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues.models import Act, Fixture, League, Season
from games.leagues.queries import with_names, with_places
from games.leagues.scoring import points
from games.leagues.scoring.standings import champions, rating_of, standings
from games.leagues.services import acts
from games.matches.models import UNDER_WAY, Match, Status
from games.notices.models import Notice
from games.players.models import Player

MOST_SHOWN = 12


def last_act() -> int:
    return int(Act.objects.aggregate(pk=Max("pk", default=0))["pk"])


def history_since(last: int, league: League | None) -> list[str]:
    """Without a league, every league's, each by its name."""
    done = with_names(Act.objects.filter(pk__gt=last).order_by("pk"))
    if league:
        return [acts.text(act) for act in done.filter(league=league)]
    return [f"{act.league}: {acts.text(act)}" if act.league else acts.text(act) for act in done]


class Watch:
    def __init__(self, row: Model) -> None:
        self._last_notice = Notice.objects.aggregate(pk=Max("pk", default=0))["pk"]
        self._leagues = [_LeagueWatch(league, season) for league, season in _concerned(row)]
        if isinstance(row, Player):
            matches = Match.objects.filter(seats__player=row)
        else:
            fixtures = Fixture.objects.filter(round__season__league=self._leagues[0].league)
            matches = Match.objects.filter(pk__in=fixtures.values("match"))
        under_way = matches.filter(status__in=UNDER_WAY)
        self._matches = dict(under_way.values_list("pk", "league_name"))

    def consequences(self) -> list[str]:
        ended = Match.objects.filter(pk__in=self._matches).exclude(status__in=UNDER_WAY)
        texts = {False: _("Match %s ends."), True: _("Match %s is cancelled.")}
        # A league's matches that end with a result are listed as fixtures.
        untold = [m for m in ended if m.status == Status.CANCELLED or not self._matches[m.pk]]
        told = Notice.objects.filter(pk__gt=self._last_notice).values("address").distinct().count()
        return [
            *_some([texts[match.status == Status.CANCELLED] % match for match in untold]),
            *(line for league in self._leagues for line in league.changes()),
            ngettext("%d chat is told.", "%d chats are told.", told) % told,
        ]


def _concerned(row: Model) -> list[tuple[League, Season | None]]:
    if isinstance(row, Player):
        return [(each, each.latest_played) for each in League.objects.filter(members__player=row)]
    if isinstance(row, Fixture):
        return [(row.league, row.round.season)]
    league = row if isinstance(row, League) else row.league  # type: ignore[attr-defined]
    return [(league, league.latest_played)]


class _LeagueWatch:
    def __init__(self, league: League, season: Season | None) -> None:
        self.league, self._season = league.pk, season.pk if season else 0
        self._open = list(self._fixtures().filter(outcome="").values_list("pk", flat=True))
        self._over = bool(season and season.ended_at)
        self._before = self._figures()

    def _fixtures(self) -> QuerySet[Fixture]:
        return Fixture.objects.filter(round__season=self._season)

    def _figures(self) -> dict[tuple[int, str, str], str]:
        """Every figure that people care about, by player and what it is."""
        league, figures = League.objects.get(pk=self.league), {}
        zones = {"up": _("going up"), "down": _("going down"), "knockout": _("knockout"), "": "–"}
        for season in league.seasons.filter(pk=self._season):
            for row in (row for rows in standings(season) for row in rows):
                who = row.entry.player_id, str(row.entry)
                if not season.setup.ladder:
                    figures[*who, _("points")] = points.written(row.points)
                figures[*who, _("rank")] = str(row.rank or "–")
                figures[*who, ""] = zones[row.zone]
        for member in league.members.exclude(player=None).select_related("player"):
            figures[member.player_id or 0, str(member), _("rating")] = str(rating_of(member))
        return figures

    def changes(self) -> list[str]:
        decided = with_places(self._fixtures().filter(pk__in=self._open).exclude(outcome=""))
        changes: dict[tuple[int, str], list[str]] = {}
        for (player, name, what), now in self._figures().items():
            if (was := self._before.get((player, name, what), now)) != now:
                changes.setdefault((player, name), []).append(f"{what} {was} → {now}".strip())
        return [
            *_some([f"{each}: {each.get_outcome_display()}" for each in decided]),
            *_some([f"{name}: {', '.join(parts)}" for (_player, name), parts in changes.items()]),
            *self._crowned(),
        ]

    def _crowned(self) -> list[str]:
        """A new champion of a season that was already over is in the history."""
        season = Season.objects.filter(pk=self._season, ended_at__isnull=False).first()
        names = " & ".join(map(str, champions(season))) if season and not self._over else ""
        return [_("🏆 Champion: %s") % names] if names else []


def _some(lines: list[str]) -> list[str]:
    rest = len(lines) - MOST_SHOWN
    return [*lines[:MOST_SHOWN], _("… and %d more.") % rest] if rest > 0 else lines
