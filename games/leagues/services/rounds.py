"""A round's life: published, its fixtures opened, and closed."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues import dates
from games.leagues.forecast import MARGIN, Forecast
from games.leagues.models import Entry, Fixture, League, Outcome, Participant, Round
from games.leagues.services import acts, digests, results
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.leagues.setup import Format
from games.matches import officials, timekeeping
from games.matches.locking import lock as lock_match
from games.matches.models import Match, Seat, Status
from games.players.models import Player
from games.players.services import change

# Dealing takes a while, and moves must not wait behind a large round's opening.
OPENED_AT_ONCE = 10
READ_AT_ONCE = 200


def _locked(given: Round, by: By, status: str) -> tuple[League, Round]:
    league = lock(given.season.league_id, by)
    fresh = Round.objects.filter(pk=given.pk, status=status).first()
    if fresh is None:
        if status == Round.Status.DRAFT:
            raise Refusal(_("The round is already published."), "wrong-status")
        raise Refusal(_("The round is not open."), "wrong-status")
    return league, fresh


def _players(of_round: Round) -> list[Player]:
    """In a knockout, those who are out have nothing more to do with it."""
    entries = of_round.season.entries.filter(withdrawn=False)
    if of_round.knockout:
        entries = entries.filter(participants__fixture__round=of_round)
    return list(Player.objects.filter(entries__in=entries))


def _in_round_robin(each: Round) -> bool:
    return not each.knockout and each.season.setup.format == Format.ROUND_ROBIN


def can_be_adjusted(each: Round) -> bool:
    begun = each.season.rounds.exclude(status=Round.Status.DRAFT)
    return each.status == Round.Status.DRAFT and not (_in_round_robin(each) and begun.exists())


def swapped_with(draft: Round) -> QuerySet[Round]:
    """A round robin's rounds fit together, so two players can only change places in all."""
    rounds = draft.season.rounds
    if not _in_round_robin(draft):
        return rounds.filter(pk=draft.pk)
    if rounds.exclude(status=Round.Status.DRAFT).exists():
        raise Refusal(
            _("Once a round robin has begun, that would make some meet twice and others never."),
            "round-robin-begun",
        )
    return rounds.all()


def swap(draft: Round, by: By, first: Entry, second: Entry) -> None:
    league, draft = _locked(draft, by, Round.Status.DRAFT)
    parts = Participant.objects.filter(
        fixture__round__in=swapped_with(draft), entry__in=(first, second)
    )
    entered = draft.season.entries.filter(pk__in=(first.pk, second.pk), withdrawn=False)
    if entered.count() < 2 or first.division != second.division:
        raise Refusal(_("Choose two players from one division."), "bad-swap")
    if draft.knockout and parts.count() < 2:
        raise Refusal(_("Choose two players who are in this round of the knockout."), "bad-swap")
    if parts.filter(Q(forfeited=True) | ~Q(fixture__outcome="")).exists():
        raise Refusal(_("One of their fixtures is already forfeited or decided."), "bad-swap")
    swapped = list(parts)
    parts.delete()
    for part in swapped:
        part.entry = second if part.entry == first else first
        part.player = part.entry.player
    Participant.objects.bulk_create(swapped)
    both = first.player, second.player
    verb = "swapped" if swapped_with(draft).count() == 1 else "swapped-all"
    acts.record(league, verb, by, both, about=both[0], other=both[1], **_named(draft))


def _named(each: Round) -> dict[str, Any]:
    return {"round": each.number, "to_go": each.to_go}


def _deadline(league: League, draft: Round) -> datetime:
    season, now = draft.season, timezone.now()
    setup = season.setup
    if setup.night:
        return now + timedelta(minutes=setup.minutes or 0)
    if setup.monthly:
        # The rounds that are left share what is left of the month.
        forecast = Forecast(setup, season.entries.count())
        table_rounds = forecast.rounds if setup.format == Format.SWISS else season.rounds.count()
        left = draft.to_go or table_rounds - draft.number + 1 + forecast.knockout_rounds
        wanted = timedelta(days=forecast.season_days * MARGIN)
        began = season.starts_at if draft.number > 1 and season.starts_at else now
        share = (dates.month_end(began, league.zone, wanted) - now) / left
        if share >= timedelta(days=1):
            return now + share
    return now + timedelta(days=draft.days)


def publish(draft: Round, by: By) -> None:
    league, draft = _locked(draft, by, Round.Status.DRAFT)
    if draft.season.current_round != draft:
        raise Refusal(_("The round before it has to be closed first."), "earlier-round")
    draft.status, draft.deadline = Round.Status.OPEN, _deadline(league, draft)
    draft.downtime = timekeeping.downtime()
    draft.save()
    undecided = draft.fixtures.filter(outcome="").annotate(seated=Count("participants"))
    for bye in undecided.filter(seated=1):
        results.decide(league, bye, Outcome.BYE, list(bye.participants.all()))
    day = acts.day(draft.deadline)
    verb = "ladder-open" if draft.season.setup.ladder and not draft.knockout else "published"
    acts.record(league, verb, by, day=day, **_named(draft))
    digests.round_opened(league, draft)


def extend(open_round: Round, by: By, deadline: datetime) -> None:
    league, open_round = _locked(open_round, by, Round.Status.OPEN)
    present = allow_for_outages(open_round)
    if deadline <= timezone.now():
        raise Refusal(_("That deadline is in the past."), "past")
    if deadline <= present:
        raise Refusal(
            _("Choose a time after the present deadline, %s.") % dates.written(present), "past"
        )
    open_round.deadline = deadline
    open_round.save()
    told, day = _players(open_round), acts.day(deadline)
    acts.record(league, "extended", by, told, in_group=True, day=day, **_named(open_round))


def open_fixtures(league: League, open_round: Round) -> bool:
    """Deals the fixtures whose players have room. Gives whether more could be dealt at once."""
    setup = open_round.season.setup
    for opened, (fixture, players) in enumerate(_with_room(open_round, setup.open)):
        if opened == OPENED_AT_ONCE:
            return True
        match = officials.arrange(players, setup.match, league.name, league.group, league.topic)
        Fixture.objects.filter(pk=fixture).update(match=match)
    return False


def _with_room(open_round: Round, most: int) -> Iterator[tuple[int, list[Player]]]:
    """Takes it that each fixture which it gives is dealt before the next is asked for."""
    undealt, last = open_round.fixtures.filter(outcome="", match=None).order_by("pk"), 0
    while pks := list(undealt.filter(pk__gt=last).values_list("pk", flat=True)[:READ_AT_ONCE]):
        parts = Participant.objects.filter(fixture__in=pks, forfeited=False)
        running = Participant.objects.filter(
            entry__in=parts.values("entry"), forfeited=False, fixture__outcome=""
        )
        busy = Counter(running.exclude(fixture__match=None).values_list("player", flat=True))
        tables: dict[int, list[Player]] = {}
        for part in parts.select_related("player").order_by("fixture", "seat"):
            tables.setdefault(part.fixture_id, []).append(part.player)
        for fixture, players in tables.items():
            if all(busy[player.pk] < most for player in players):
                yield fixture, players
                busy.update(player.pk for player in players)
        last = pks[-1]


def matches(of_round: Round) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=of_round.fixtures.values("match"))


def deadline_now(open_round: Round) -> datetime:
    """The stored one may be a moment behind the bot's return."""
    assert open_round.deadline is not None
    return open_round.deadline + timekeeping.downtime() - open_round.downtime


def allow_for_outages(open_round: Round) -> datetime:
    """Gives the deadline, moved by any time in which its players could not move."""
    assert open_round.deadline is not None
    downtime, delayed = timekeeping.downtime(), timekeeping.delay(matches(open_round))
    more = downtime - open_round.downtime + max(delayed - open_round.delayed, timedelta())
    change(open_round, deadline=open_round.deadline + more, downtime=downtime, delayed=delayed)
    return open_round.deadline


def close(open_round: Round, by: By) -> None:
    """Decides every fixture as it stands."""
    league, open_round = _locked(open_round, by, Round.Status.OPEN)
    undecided = open_round.fixtures.filter(outcome="").order_by("pk")
    for fixture in undecided.exclude(match=None):
        match = lock_match(fixture.match_id or 0)
        if match.status == Status.LOBBY:
            officials.cancel(match)
        officials.decide_as_it_stands(match)
        results.take_up(league, fixture)
    _decide_undealt(league, open_round)
    open_round.status = Round.Status.CLOSED
    open_round.save()
    if by != acts.ITSELF:
        acts.record(league, "round-closed", by, _players(open_round), **_named(open_round))


def _decide_undealt(league: League, open_round: Round) -> None:
    """A tie, which whoever held up their other matches forfeits; void if nobody was held up."""
    seats = Seat.objects.filter(match__in=matches(open_round))
    dealt_in = set(seats.values_list("player", flat=True))
    absent = Participant.objects.filter(fixture__round=open_round, came=False)
    at_fault = {
        *seats.filter(stalled=True).values_list("player", flat=True),
        *absent.values_list("player", flat=True),
    }
    for fixture in open_round.fixtures.filter(outcome="").order_by("pk"):
        parts = list(fixture.participants.all())
        for part in parts:
            part.forfeited |= part.player_id in at_fault
        held_up = any(part.player_id in dealt_in for part in parts)
        results.decide(league, fixture, Outcome.DEADLINE if held_up else Outcome.VOID, parts)
