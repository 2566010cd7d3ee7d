"""What organisers can do to one fixture."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.core.game import Cause
from games.leagues.models import Fixture, League, Member, Outcome, Participant, Round, Season
from games.leagues.scoring.titles import holders
from games.leagues.services import acts, results, titles
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.matches import officials
from games.matches.models import Match, Status
from games.notices.models import Kind
from games.notices.services import tell_all
from games.players.models import Player


def can_be_ruled_on(fixture: Fixture) -> bool:
    return fixture.round.status != Round.Status.DRAFT and len(fixture.participants.all()) > 1


def _locked(given: Fixture, by: By) -> tuple[League, Fixture]:
    league = lock(given.round.season.league_id, by)
    fixture = Fixture.objects.filter(pk=given.pk).first()
    if fixture is None or not can_be_ruled_on(fixture):
        raise Refusal(_("There is nothing to rule on in this fixture."), "no-ruling")
    results.take_up(league, fixture)
    return league, fixture


def _require_in(fixture: Fixture, part: Participant) -> None:
    if not fixture.participants.filter(pk=part.pk, player=part.player_id, forfeited=False).exists():
        raise Refusal(_("They are not playing in this fixture."), "not-in-fixture")


def _running(fixture: Fixture) -> Match:
    if fixture.match is None or fixture.outcome:
        raise Refusal(_("This fixture is not being played."), "not-running")
    return fixture.match


def _record(league: League, verb: str, by: By, fixture: Fixture, **said: Any) -> None:
    # A substitute has the points of a fixture that someone else played.
    players = [
        each for part in fixture.participants.all() for each in (part.player, part.entry.player)
    ]
    acts.record(league, verb, by, players, fixture=fixture, **said)


@contextmanager
def title_watched(league: League, season: Season, by: By) -> Iterator[None]:
    """Says so when a ruling changes who won a finished season."""
    before = holders(season) if season.ended_at else None
    yield
    if before is not None and set(after := titles.award(season)) != set(before):
        told = [*acts.everyone(league), *(entry.player for entry in (*before, *after))]
        verb, entries = "champion" if after else "no-champion", [entry.pk for entry in after]
        acts.record(league, verb, by, told, in_group=True, season=season.number, entries=entries)


def give_time(fixture: Fixture, by: By, part: Participant, hours: int) -> None:
    league, fixture = _locked(fixture, by)
    _require_in(fixture, part)
    officials.give_time(_running(fixture), part.player, timedelta(hours=hours))
    _record(league, "time", by, fixture, about=part.player, hours=hours)


def pause(fixture: Fixture, by: By, *, paused: bool = True) -> None:
    league, fixture = _locked(fixture, by)
    officials.hold(_running(fixture), held=paused)
    _record(league, "paused" if paused else "resumed", by, fixture)


def running_fixtures(member: Member) -> QuerySet[Fixture]:
    theirs = Participant.objects.filter(player=member.player_id or 0, forfeited=False)
    running = Fixture.objects.filter(
        pk__in=theirs.values("fixture"),
        round__season__league=member.league_id,
        match__status=Status.RUNNING,
    )
    return running.select_related("match").order_by("match")


def _in_each_match(
    member: Member, by: By, do: Callable[[Match, Player], None], verb: str, **said: Any
) -> None:
    """For someone who is ill or away: one act, and one message to each, for all their matches."""
    league, fixtures = lock(member.league_id, by), list(running_fixtures(member))
    if member.player is None or not fixtures:
        raise Refusal(_("They are playing no match of this league now."), "not-running")
    for fixture in fixtures:
        do(_running(fixture), member.player)
    told = Player.objects.filter(participants__fixture__in=fixtures).order_by("pk")
    acts.record(league, verb, by, told, about=member.player, **said)


def give_time_in_all(member: Member, by: By, hours: int) -> None:
    more = partial(officials.give_time, time=timedelta(hours=hours))
    _in_each_match(member, by, more, "time-all", hours=hours)


def pause_all(member: Member, by: By, *, paused: bool = True) -> None:
    verb = "paused-all" if paused else "resumed-all"
    _in_each_match(member, by, lambda match, _player: officials.hold(match, held=paused), verb)


def forfeit(fixture: Fixture, by: By, part: Participant) -> None:
    league, fixture = _locked(fixture, by)
    if fixture.outcome:
        raise Refusal(_("This fixture is decided. Correct its result instead."), "decided")
    _require_in(fixture, part)
    _record(league, "forfeit", by, fixture, about=part.player)
    results.forfeit(league, part, Cause.ORGANISER, preview=by.preview)


def correct(fixture: Fixture, by: By, places: Mapping[int, int]) -> None:
    """Sets the result, given as a place for each seat of the fixture."""
    league, fixture = _locked(fixture, by)
    if places.keys() != {part.seat for part in fixture.participants.all()}:
        raise Refusal(_("Give a place to each player."), "bad-places")
    with title_watched(league, fixture.round.season, by):
        parts = _rule(league, fixture, Outcome.RULING, places)
        ruled = " – ".join(str(part.place) for part in parts)
        _record(league, "corrected", by, fixture, places=ruled)


def void(fixture: Fixture, by: By) -> None:
    league, fixture = _locked(fixture, by)
    if fixture.outcome == Outcome.VOID:
        raise Refusal(_("This fixture is already void."), "decided")
    with title_watched(league, fixture.round.season, by):
        _rule(league, fixture, Outcome.VOID, {})
        _record(league, "void", by, fixture)


def cancel(match: Match, by: By) -> None:
    """The operator can end any match. A league's is thereby void."""
    require_operator(by)
    fixture = Fixture.objects.filter(match=match).first()
    if fixture and can_be_ruled_on(fixture):
        void(fixture, by)
        return
    officials.cancel(match)
    act = acts.record(None, "cancelled", by, match=str(match))
    tell_all(match.seats.values_list("player__telegram_id", flat=True), Kind.LEAGUE_ACT, act=act.pk)


def _rule(
    league: League, fixture: Fixture, outcome: Outcome, given: Mapping[int, int]
) -> list[Participant]:
    parts = list(fixture.participants.all())
    for part in parts:
        part.place = given.get(part.seat)
        part.forfeited &= len(set(given.values())) > 1 and part.place == max(given.values())
        if given and not part.forfeited:
            part.came = True  # It may have been played at a real table.
        if fixture.match and (seat := fixture.match.seat_of(part.player)):
            part.score = seat.score
    results.decide(league, fixture, outcome, parts)
    if fixture.match:
        placed = {part.player_id: part.place for part in parts if part.place}
        officials.overrule(fixture.match, placed)
        Match.objects.filter(pk=fixture.match.pk).update(owed_to_league=False)
    return parts
