from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.leagues import queries, rounds, runner
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.admin.verbs import Fields, Verb, moment_field
from games.leagues.models import Round


def _two_players(draft: Round) -> Fields:
    entries = draft.season.entries.filter(withdrawn=False).select_related("player")
    entries = entries.order_by("player__name")
    return {
        "first": forms.ModelChoiceField(entries, label=_("This player")),
        "second": forms.ModelChoiceField(entries, label=_("and this one")),
    }


def _is_open(each: Round) -> bool:
    return each.status == Round.Status.OPEN


@admin.register(Round)
class RoundAdmin(ScopedAdmin):
    league_path = "season__league"
    page = "leagues/round.html"
    list_display = ("__str__", "season", "status", "deadline")
    list_filter = (LeagueFilter, "status")
    list_select_related = ("season__league",)
    verbs = (
        Verb(
            "swap",
            _("Adjust the pairings"),
            _("Two players change places throughout this round."),
            rounds.swap,
            lambda each: each.status == Round.Status.DRAFT,
            _two_players,
        ),
        Verb(
            "publish",
            _("Publish"),
            _("Starts the round's days, and deals its fixtures."),
            rounds.publish,
            lambda each: each.status == Round.Status.DRAFT and each.season.current_round == each,
        ),
        Verb(
            "extend",
            _("Extend the deadline"),
            _("Players' clocks stay as they are."),
            rounds.extend,
            _is_open,
            lambda each: {"deadline": moment_field(_("New deadline"))},
        ),
        Verb(
            "close",
            _("Close the round"),
            _("Fixtures still open are decided as at the deadline."),
            runner.close_round,
            _is_open,
        ),
    )

    def page_context(self, request: HttpRequest, row: Round) -> dict[str, Any]:
        fixtures = queries.with_places(row.fixtures.order_by("pk"))
        return {"title": capfirst(str(row)), "fixtures": fixtures}
