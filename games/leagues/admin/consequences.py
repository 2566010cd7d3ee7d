"""What a verb has changed, found by comparing the league before and after it."""

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues import acts, points, ratings
from games.leagues.models import Act, Fixture, League
from games.leagues.queries import with_places
from games.leagues.standings import standings
from games.notices.models import Notice

MOST_SHOWN = 12


class Watch:
    def __init__(self, league: League | None) -> None:
        self._league = league
        self._last_act = Act.objects.aggregate(pk=Max("pk", default=0))["pk"]
        self._last_notice = Notice.objects.aggregate(pk=Max("pk", default=0))["pk"]
        self._open = list(self._fixtures().filter(outcome="").values_list("pk", flat=True))
        self._before = self._figures()

    def _fixtures(self) -> QuerySet[Fixture]:
        return Fixture.objects.filter(round__season__league=self._league.pk if self._league else 0)

    def _figures(self) -> dict[tuple[int, str, str], str]:
        """Every figure that people care about, by player and what it is."""
        if self._league is None:
            return {}
        figures = {}
        season = self._league.latest_played
        for row in (row for rows in (standings(season) if season else []) for row in rows):
            who = row.entry.player_id, str(row.entry)
            figures[*who, _("points")] = points.written(row.points)
            figures[*who, _("rank")] = str(row.rank or "–")
        for member in self._league.members.exclude(player=None).select_related("player"):
            figures[member.player_id or 0, str(member), _("rating")] = str(ratings.shown(member))
        return figures

    def consequences(self, more: list[str]) -> list[str]:
        done = Act.objects.filter(
            league=self._league.pk if self._league else 0, pk__gt=self._last_act
        )
        decided = self._fixtures().filter(pk__in=self._open).exclude(outcome="")
        changes: dict[tuple[int, str], list[str]] = {}
        for (player, name, what), now in self._figures().items():
            if (was := self._before.get((player, name, what), now)) != now:
                changes.setdefault((player, name), []).append(f"{what} {was} → {now}")
        told = Notice.objects.filter(pk__gt=self._last_notice).values("address").distinct().count()
        return [
            *(acts.text(act) for act in done.order_by("pk")),
            *more,
            *_some([f"{each}: {each.get_outcome_display()}" for each in with_places(decided)]),
            *_some([f"{name}: {', '.join(parts)}" for (_player, name), parts in changes.items()]),
            ngettext("%d chat is told.", "%d chats are told.", told) % told,
        ]


def _some(lines: list[str]) -> list[str]:
    rest = len(lines) - MOST_SHOWN
    return [*lines[:MOST_SHOWN], _("… and %d more.") % rest] if rest > 0 else lines
