from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues import members, queries, ratings, roster
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin, leagues_of
from games.leagues.admin.verbs import Fields, Verb
from games.leagues.models import Entry, Fixture, League, Member, Place
from games.players.models import Player

Status = Member.Status
MOST_SHOWN = 50


def career(player: Player, leagues: QuerySet[League]) -> dict[str, Any]:
    """A player's leagues, fixtures and ratings, as far as they lie in these leagues."""
    fixtures = Fixture.objects.filter(places__player=player, round__season__league__in=leagues)
    rated = Place.objects.filter(player=player, fixture__in=fixtures, mu__isnull=False)
    rated = rated.select_related("fixture__round__season__league").order_by("-fixture__decided_at")
    return {
        "memberships": player.memberships.filter(league__in=leagues).select_related("league"),
        "fixtures": queries.with_places(fixtures.order_by("-pk"))[:MOST_SHOWN],
        "rated": rated[:MOST_SHOWN],
    }


def _heir(member: Member) -> Fields:
    entries = Entry.objects.filter(season=member.league.season)
    if season := member.league.season:
        entries = entries.exclude(
            pk__in=members.undoable_entries(season).exclude(player=member.player)
        )
    entered = entries.values("player")
    free = member.league.members.filter(status__in=(Status.ACTIVE, Status.PENDING))
    who = _("Someone who has signed up since the season began, and has no result yet.")
    choices = free.exclude(player__in=entered).select_related("player")
    return {"heir": forms.ModelChoiceField(choices, label=_("Substitute"), help_text=who)}


def _when(*statuses: str) -> Any:
    return lambda member: member.status in statuses


@admin.register(Member)
class MemberAdmin(ScopedAdmin):
    league_path = "league"
    page = "leagues/member.html"
    list_display = ("__str__", "league", "status", "rating", "private_chat")
    list_filter = (LeagueFilter, "status")
    list_select_related = ("player", "league")
    search_fields = ("player__name", "player__username", "name", "username")
    verbs = (
        Verb(
            "approve",
            _("Admit"),
            _("They become a member, and a late entry in a season that is in play."),
            members.approve,
            _when(Status.PENDING, Status.SUSPENDED),
        ),
        Verb(
            "deduct",
            _("Deduct points"),
            _("In the latest season. A negative number gives points back."),
            members.deduct,
            lambda member: (
                member.player
                and member.player.entries.filter(season=member.league.latest_played).exists()
            ),
            lambda member: {
                "points": forms.IntegerField(label=_("Points"), min_value=-999, max_value=999)
            },
        ),
        Verb(
            "substitute",
            _("Substitute"),
            _("Someone else takes over their points, their fixtures and the matches they are in."),
            members.substitute,
            members.entry_of,
            _heir,
        ),
        Verb(
            "withdraw",
            _("Withdraw"),
            _("They leave the league and forfeit their open fixtures. They may sign up again."),
            members.withdraw,
            _when(Status.ACTIVE, Status.PENDING),
        ),
        Verb(
            "suspend",
            _("Suspend"),
            _("They are withdrawn, and cannot sign up again until you admit them."),
            members.suspend,
            _when(Status.ACTIVE, Status.PENDING, Status.LEFT),
        ),
        Verb(
            "organiser",
            _("Make organiser"),
            _("They can do all that you can in this league."),
            members.make_organiser,
            lambda member: (
                member.status == Status.ACTIVE
                and not member.league.organisers.contains(member.player)
            ),
        ),
        Verb(
            "uninvite",
            _("Take back the invitation"),
            _("Its link stops working."),
            roster.uninvite,
            _when(Status.INVITED),
        ),
    )

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        # The members of every league at once are too many to sort.
        everyone = getattr(request.user, "is_superuser", False) and "league" not in request.GET
        return ("-pk",) if everyone else ("player__name", "name")

    @admin.display(description=_("rating"))
    def rating(self, member: Member) -> int | None:
        return None if member.mu is None else ratings.shown(member)

    @admin.display(description=_("private chat"))
    def private_chat(self, member: Member) -> str | None:
        return member.player.get_reach_display() if member.player else None

    def page_context(self, request: HttpRequest, row: Member) -> dict[str, Any]:
        if row.player is None:
            return {"invitation": f"{roster.start_link()}invite-{row.key}"}
        return career(row.player, leagues_of(request))
