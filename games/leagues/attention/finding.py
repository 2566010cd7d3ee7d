"""What is of concern now. It is worked out each time, so that it is never out of date."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.leagues import lapses
from games.leagues.attention.topics import Concern, Topic
from games.leagues.forecast import Forecast
from games.leagues.models import Act, Entry, Fixture, League, Member, Participant, Round, Season
from games.matches.models import Match, Seat, Status
from games.players.models import Pace, Player

# A match's pace says little until this share of its time has gone.
JUDGED_AFTER = 1 / 3
NEVER_NEARLY_DONE = 0.9  # a long match can run far past the usual length
Seasons = dict[int, Season]


def concerns(leagues: QuerySet[League]) -> list[Concern]:
    """In the order of the topics. The queries are as many for one member as for a thousand."""
    going = Season.objects.filter(league__in=leagues).exclude(status=Season.Status.FINISHED)
    seasons = {season.pk: season for season in going.select_related("league")}
    playing = going.filter(status=Season.Status.PLAYING)
    members = list(_of_members(leagues, seasons, playing))
    named = {(each.league.pk, getattr(each.row, "player_id", None)) for each in members}
    late = (
        each
        for each in _late(seasons, playing)
        if (each.league.pk, each.player and each.player.pk) not in named
    )
    found = [*_of_leagues(seasons, going), *_of_rounds(seasons, playing), *members, *late]
    return sorted(found, key=lambda each: (list(Topic).index(each.topic), each.row.pk))


def _of_leagues(seasons: Seasons, going: QuerySet[Season]) -> Iterator[Concern]:
    for season in seasons.values():
        stuck = season.league.stuck_until
        if stuck and stuck > timezone.now() + timedelta(seconds=5):
            yield Concern(Topic.STUCK, season.league, season.league)
    organisers = Player.objects.filter(organises=OuterRef("league"))
    # A league that the operator founded and runs himself has not lost anyone.
    had_one = Exists(organisers) | Exists(
        Act.objects.filter(league=OuterRef("league"), verb="orphaned")
    )
    alone = going.filter(had_one, ~Exists(organisers.exclude(reach=Player.Reach.BLOCKED)))
    for pk in alone.values_list("pk", flat=True):
        yield Concern(Topic.NO_ORGANISER, seasons[pk].league, seasons[pk].league)


def _of_rounds(seasons: Seasons, playing: QuerySet[Season]) -> Iterator[Concern]:
    undecided = Fixture.objects.filter(round=OuterRef("pk"), outcome="")
    undealt = undecided.filter(match=None).values("round").annotate(count=Count("pk"))
    unfinished = Round.objects.filter(season__in=playing).exclude(status=Round.Status.CLOSED)
    current = unfinished.exclude(
        Exists(unfinished.filter(season=OuterRef("season"), number__lt=OuterRef("number")))
    )
    for each in current.annotate(
        running=Exists(undecided), undealt=Subquery(undealt.values("count"))
    ):
        season = each.season = seasons[each.season_id]
        setup, league = season.setup, season.league
        if each.deadline is None:
            yield Concern(Topic.TO_PUBLISH, league, each)
        elif not each.running:
            if setup.pairings == "review" and (each.knockout or not setup.ladder):
                yield Concern(Topic.TO_CLOSE, league, each)
        elif each.undealt and setup.match.pace != Pace.LIVE:
            left, needed = each.deadline - timezone.now(), Forecast(setup, setup.table).match_days
            if left < min(timedelta(days=needed), timedelta(days=each.days) / 2):
                yield Concern(Topic.UNDEALT, league, each, count=each.undealt)


def _of_members(
    leagues: QuerySet[League], seasons: Seasons, playing: QuerySet[Season]
) -> Iterator[Concern]:
    lapsed = lapses.by_entry(playing)
    entry = Entry.objects.filter(
        season__in=playing, season__league=OuterRef("league"), player=OuterRef("player")
    )
    to_play = Participant.objects.filter(
        entry=OuterRef("entry_id"), fixture__outcome="", forfeited=False
    )
    lapsing = Entry.objects.filter(pk__in=lapsed).values("player")
    active = Q(status=Member.Status.ACTIVE)
    members = Member.objects.filter(league__in=leagues.filter(archived_at=None)).filter(
        Q(status=Member.Status.PENDING)
        | active & (Q(player__reach=Player.Reach.BLOCKED) | Q(player__in=lapsing))
    )
    members = members.annotate(entry_id=Subquery(entry.values("pk")), to_play=Exists(to_play))
    going = {season.league_id: season for season in seasons.values()}
    shared = {pk: season.league for pk, season in going.items()}
    for member in members.select_related("player", "league"):
        league = member.league = shared.setdefault(member.league_id, member.league)
        player, lapse = member.player, lapsed.get(member.entry_id)
        assert player is not None
        if member.status == Member.Status.PENDING:
            yield Concern(Topic.SIGN_UP, league, member)
        elif league.pk not in going:
            continue
        elif player.reach == Player.Reach.BLOCKED:
            yield Concern(Topic.UNREACHABLE, league, member)
        elif lapse is None or (player.away_until and not lapse.time_outs):
            continue
        elif member.to_play or _has_a_table(going[league.pk]):
            topic = Topic.TIME_OUTS if lapse.moved else Topic.NO_MOVE
            yield Concern(
                topic, league, member, player if member.to_play else None, lapse.time_outs
            )


def _has_a_table(season: Season) -> bool:
    """On a ladder, or once out of a knockout, someone who stops playing holds nobody up."""
    return not (season.setup.ladder or season.setup.cup)


def _late(seasons: Seasons, playing: QuerySet[Season]) -> Iterator[Concern]:
    rounds = Round.objects.filter(season__in=playing, status=Round.Status.OPEN)
    undecided = Fixture.objects.filter(round__in=rounds, outcome="")
    of_match = (f"match__{name}" for name in ("status", "begun_at", "step_count"))
    rows = undecided.values_list("pk", "round__season", "round__deadline", *of_match)
    steps = {pk: _usual_steps(season) for pk, season in seasons.items() if season.setup_words}
    late = [
        pk
        for pk, season, deadline, status, begun, step_count in rows
        if status == Status.RUNNING and steps[season]
        if _will_miss(begun, deadline, step_count / steps[season])
    ]
    fixtures = Fixture.objects.filter(pk__in=late).select_related("round", "match")
    seats: dict[int, list[Seat]] = {}
    at_tables = Seat.objects.filter(match__in=fixtures.values("match"), resigned=False)
    for seat in at_tables.select_related("player").order_by("pk"):
        seats.setdefault(seat.match_id, []).append(seat)
    for fixture in fixtures:
        season = fixture.round.season = seasons[fixture.round.season_id]
        match = fixture.match
        assert match is not None
        slowest = None if match.paused else _slowest(match, seats[match.pk])
        yield Concern(Topic.LATE, season.league, fixture, slowest)


def _usual_steps(season: Season) -> float:
    """Zero where pace is not judged: on a ladder, and in live play."""
    setup = season.setup
    turns = (
        0 if setup.ladder or setup.match.pace == Pace.LIVE else Forecast(setup, setup.table).turns
    )
    return turns * setup.match.game.steps_a_turn


def _will_miss(begun: datetime, deadline: datetime, done: float) -> bool:
    """Whether the share of the match that is played lags behind the share of its time."""
    gone, allowed = timezone.now() - begun, deadline - begun
    if gone < max(allowed * JUDGED_AFTER, lapses.A_FAIR_CHANCE):
        return False
    return gone > allowed * min(done, NEVER_NEARLY_DONE)


def _slowest(match: Match, seats: list[Seat]) -> Player:
    def used(seat: Seat) -> timedelta:
        if match.timed_from and seat.player_id == match.mover_id:
            return seat.time_used + (timezone.now() - match.timed_from)
        return seat.time_used

    return max(seats, key=used).player
