from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues import queries, rulings
from games.leagues.acts import By
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.admin.verbs import Fields, Verb
from games.leagues.models import Fixture, Outcome, Round
from games.matches.admin import score_sheet


def _running(fixture: Fixture) -> bool:
    return bool(fixture.match and fixture.match.mover_id)


def _can_be_ruled_on(fixture: Fixture) -> bool:
    published = fixture.round.status != Round.Status.DRAFT
    return published and len(fixture.places.all()) > 1


def _player(fixture: Fixture) -> Fields:
    places = fixture.places.filter(forfeited=False)
    return {"place": forms.ModelChoiceField(places, label=_("Player"))}


def _places(fixture: Fixture) -> Fields:
    places = fixture.places.all()
    return {
        f"seat{place.seat}": forms.IntegerField(
            label=_("Place of %s") % place.player,
            initial=place.place,
            min_value=1,
            max_value=len(places),
        )
        for place in places
    }


def _correct(fixture: Fixture, by: By, **places: int) -> None:
    rulings.correct(fixture, by, {int(key[-1]): place for key, place in places.items()})


@admin.register(Fixture)
class FixtureAdmin(ScopedAdmin):
    league_path = "round__season__league"
    page = "leagues/fixture.html"
    list_display = ("__str__", "season", "round", "state", "decided_at")
    list_filter = (LeagueFilter, "outcome")
    ordering = ("-pk",)
    search_fields = ("places__player__name", "places__player__username")
    verbs = (
        Verb(
            "time",
            _("Give time"),
            _("Adds to one player's clock. The round's deadline does not move."),
            rulings.give_time,
            _running,
            lambda fixture: (
                _player(fixture)
                | {"hours": forms.IntegerField(label=_("Hours"), min_value=1, max_value=24 * 30)}
            ),
        ),
        Verb(
            "pause",
            _("Pause"),
            _("Stops the clock until you resume it. The round's deadline does not move."),
            rulings.pause,
            lambda fixture: _running(fixture) and not fixture.match.held,
        ),
        Verb(
            "resume",
            _("Resume"),
            _("Starts the clock again."),
            partial(rulings.pause, paused=False),
            lambda fixture: _running(fixture) and fixture.match.paused,
        ),
        Verb(
            "forfeit",
            _("Forfeit"),
            _("The player places last with no points. If two or more remain, they play on."),
            rulings.forfeit,
            lambda fixture: _can_be_ruled_on(fixture) and not fixture.outcome,
            _player,
        ),
        Verb(
            "correct",
            _("Set or correct the result"),
            _("Equal numbers share a place. Rounds already drawn stay as they are."),
            _correct,
            _can_be_ruled_on,
            _places,
        ),
        Verb(
            "void",
            _("Void"),
            _("It counts for neither points nor ratings, and is not played again."),
            rulings.void,
            lambda fixture: _can_be_ruled_on(fixture) and fixture.outcome != Outcome.VOID,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        return queries.with_places(queries.without_lobbies(super().get_queryset(request)))

    @admin.display(description=_("season"))
    def season(self, fixture: Fixture) -> str:
        return str(fixture.round.season)

    @admin.display(description=_("state"))
    def state(self, fixture: Fixture) -> str:
        return queries.state(fixture)

    def page_context(self, request: HttpRequest, row: Fixture) -> dict[str, Any]:
        seats = row.match.seating if row.match else []
        hours = {seat.player_id: max(seat.time_used / timedelta(hours=1), 0) for seat in seats}
        return {
            "places": [(place, hours.get(place.player_id)) for place in row.places.all()],
            "score_sheet": score_sheet(row.match) if row.match else "",
            "acts": row.acts.order_by("-pk"),
        }
