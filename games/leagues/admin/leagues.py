from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues import queries, roster, seasons
from games.leagues.acts import By
from games.leagues.admin import setup_form
from games.leagues.admin.spreadsheets import SheetPages
from games.leagues.admin.verbs import Verb, moment_field
from games.leagues.models import League, Member, Season
from games.leagues.standings import champions, standings


def _in_play(league: League) -> bool:
    return league.seasons.filter(status=Season.Status.PLAYING).exists()


def _start(league: League, by: By) -> list[str]:
    outlook = setup_form.outlook(league)
    seasons.start(league, by)
    return outlook


@admin.register(League)
class LeagueAdmin(SheetPages):
    league_path = "pk"
    page = "leagues/league.html"
    list_display = ("name", "group", "now", "members")
    list_select_related = ("group",)
    search_fields = ("name",)
    verbs = (
        Verb(
            "set-up",
            _("Change the set-up"),
            _("This is for the next season. One in play keeps the set-up that it started with."),
            setup_form.save,
            fields=setup_form.fields,
        ),
        Verb(
            "sign-up",
            _("Open sign-up"),
            _("Announces the next season. Members are in it unless they leave."),
            seasons.open_sign_up,
            lambda league: not _in_play(league),
            lambda league: {"starts_at": moment_field(_("Start by itself on"), required=False)},
        ),
        Verb(
            "start",
            _("Start the season"),
            _("Enters every active member, and draws the fixtures."),
            _start,
            lambda league: not _in_play(league),
        ),
        Verb(
            "close",
            _("Close the season"),
            _("Open fixtures are decided as they stand, and later rounds are dropped."),
            seasons.close,
            _in_play,
        ),
        Verb(
            "public",
            _("Make it public"),
            _("Its pages are listed on this site, for anyone and for search engines."),
            partial(seasons.set_public, public=True),
            lambda league: not league.public,
        ),
        Verb(
            "unlist",
            _("Unlist it"),
            _("Only those who get the new address from the bot can open its pages."),
            partial(seasons.set_public, public=False),
            lambda league: league.public,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        latest = Season.objects.filter(league=OuterRef("pk")).order_by("-number")[:1]
        active = Member.objects.filter(league=OuterRef("pk"), status=Member.Status.ACTIVE)
        leagues: QuerySet[League] = (
            super()
            .get_queryset(request)
            .annotate(
                active=Subquery(
                    active.values("league").annotate(count=Count("pk")).values("count")
                ),
                season_number=Subquery(latest.values("number")),
                season_status=Subquery(latest.values("status")),
            )
        )
        return leagues.order_by("name")

    @admin.display(description=_("season"))
    def now(self, league: Any) -> str:
        status = league.season_status
        return f"{league.season_number}: {Season.Status(status).label}" if status else ""

    @admin.display(description=_("members"))
    def members(self, league: Any) -> int:
        return int(league.active or 0)

    def page_context(self, request: HttpRequest, row: League) -> dict[str, Any]:
        played, wanted = row.begun_seasons, request.GET.get("season", "")
        season = (played.filter(number=wanted) if wanted.isdecimal() else played).last()
        counts = row.members.values_list("status").annotate(Count("pk")).order_by("status")
        context: dict[str, Any] = {
            "seasons": played,
            "season": season,
            "setup": (season or row).setup,
            "next": row.seasons.filter(status=Season.Status.SIGN_UP).first(),
            "outlook": [] if _in_play(row) else setup_form.outlook(row),
            "counts": [(status, Member.Status(status).label, count) for status, count in counts],
            "join_link": roster.start_link() + f"league-{row.key}",
            "acts": queries.with_names(row.acts.order_by("-pk"))[:8],
        }
        if season:
            decided = Count("fixtures", filter=~Q(fixtures__outcome=""))
            context |= {
                "divisions": standings(season),
                "member_of": dict(row.members.values_list("player", "pk")),
                "rounds": season.rounds.annotate(total=Count("fixtures"), decided=decided).order_by(
                    "number"
                ),
                "champions": champions(season) if season.ended_at else [],
            }
        return context
