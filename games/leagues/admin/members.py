from typing import Any

from django.contrib import admin, messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.leagues import queries
from games.leagues.admin import activity, people
from games.leagues.admin.reader import is_operator, leagues_of
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.models import Entry, Fixture, League, Member, Participant
from games.leagues.scoring import ratings, standings
from games.leagues.services import roster
from games.leagues.verbs import Verb, of_members
from games.players import search
from games.players.models import Player

MOST_SHOWN = 20
MOST_AT_ONCE = 100
LATEST_DEALT = F("match").desc(nulls_last=True), "pk"
IN_BULK = {
    verb.slug: verb
    for verb in of_members.VERBS
    if verb.slug in ("approve", "turn-down", "withdraw", "suspend", "uninvite")
}


def career(player: Player, leagues: QuerySet[League]) -> dict[str, Any]:
    """A player's leagues, fixtures and ratings, as far as they lie in these leagues."""
    fixtures = Fixture.objects.filter(
        participants__player=player, round__season__league__in=leagues
    )
    rated = Participant.objects.filter(player=player, fixture__in=fixtures, mu__isnull=False)
    rated = rated.select_related("fixture__round__season__league").order_by("-fixture__decided_at")
    memberships = player.memberships.filter(league__in=leagues).order_by("pk")
    return {
        "memberships": memberships.select_related("league"),
        "fixtures": queries.with_participants(fixtures.order_by(*LATEST_DEALT))[:MOST_SHOWN],
        "rated": rated[:MOST_SHOWN],
    }


def _action(verb: Verb) -> Any:
    def go(_admin: Any, request: HttpRequest, members: QuerySet[Member]) -> HttpResponse | None:
        chosen = dict(members.values_list("pk", "league")[: MOST_AT_ONCE + 1])
        leagues = set(chosen.values())
        if len(leagues) != 1 or len(chosen) > MOST_AT_ONCE:
            messages.warning(
                request,
                ngettext(
                    "Tick up to %d member of one league.",
                    "Tick up to %d members of one league.",
                    MOST_AT_ONCE,
                )
                % MOST_AT_ONCE,
            )
            return None
        page = reverse("admin:leagues_league_bulk", args=[leagues.pop(), verb.slug])
        return redirect(f"{page}?members={','.join(map(str, sorted(chosen)))}")

    go.__name__ = verb.slug
    label: Any = verb.label  # still to be translated
    return admin.action(go, description=label)


@admin.register(Member)
class MemberAdmin(activity.ActivityColumns, ScopedAdmin):
    heading = _("Members")
    league_path = "league"
    page = "leagues/member.html"
    list_display = ("who", "of", "standing", "rating", "last_move", "reply", "time_outs", "matches")
    list_filter = (LeagueFilter, "status", activity.ActivityFilter)
    list_select_related = ("player",)
    search_fields = ("name",)
    verbs = (*of_members.VERBS, *people.remarking(lambda row: (row.league, row.player)))
    everyday = ("approve", "turn-down", "message", "note", "withdraw", "uninvite")
    at_once = ("note", "message")
    actions = [_action(verb) for verb in IN_BULK.values()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        # Prefetched, so that the rows share one league and its list of names.
        return super().get_queryset(request).prefetch_related("league")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        # The members of every league at once are too many to sort.
        everyone = is_operator(request) and "league" not in request.GET
        return ("-pk",) if everyone else ("player__folded", "player__name", "name")

    def found_by(self, request: HttpRequest, term: str) -> Q:
        # An invitation has only the name in a roster, which is not stored folded.
        invited = self.get_queryset(request).filter(player=None).values_list("pk", "name")
        plain = search.folded(term) or term
        named = [pk for pk, name in invited if plain in search.folded(name)]
        players = search.named(term, "player__", by_id=is_operator(request))
        return players | Q(username__icontains=term) | Q(pk__in=named)

    def prepare(self, request: HttpRequest, rows: list[Any]) -> None:
        League.read_names({row.league for row in rows})
        figures = activity.of_members(rows)
        entries = Entry.objects.filter(player__in={row.player_id for row in rows})
        docked = set(entries.exclude(deducted=0).values_list("player", "season__league"))
        for row in rows:
            row.activity = figures[row.player_id, row.league_id]
            # Looking for a ladder's deductions would cost queries for each league on the page.
            row.docked = (row.player_id, row.league_id) in docked

    @admin.display(description=_("rating"))
    def rating(self, member: Any) -> int | str:
        if member.mu is None:
            return "–"
        return standings.rating_of(member) if member.docked else ratings.shown(member)

    @admin.display(description=_("member"), ordering="player__folded")
    def who(self, member: Member) -> str:
        return str(member)

    @admin.display(description=_("league"))
    def of(self, member: Member) -> str:
        return str(member.league)

    @admin.display(description=_("state"), ordering="status")
    def standing(self, member: Member) -> str:
        if member.player and member.player.telegram_id and member.player.reach != Player.Reach.OPEN:
            return _("%s, unreachable") % member.get_status_display()
        return member.get_status_display()

    def page_context(self, request: HttpRequest, row: Member) -> dict[str, Any]:
        if row.player is None:
            return {"invitation": f"{roster.start_link()}invite-{row.key}"}
        acts = queries.with_names(row.league.acts.filter(about=row.player).order_by("-pk"))
        return {
            "activity": activity.of_members([row])[row.player_id, row.league_id],
            "organises": row.league.organisers.contains(row.player),
            "notes": acts.filter(verb="noted").exclude(reason=""),
            "acts": acts.exclude(verb="noted")[:MOST_SHOWN],
            **career(row.player, leagues_of(request)),
        }
