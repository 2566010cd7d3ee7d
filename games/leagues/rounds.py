"""A round's life: published, its fixtures opened, and closed."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues import acts, digests, results
from games.leagues.acts import By
from games.leagues.locking import lock
from games.leagues.models import Entry, League, Outcome, Place, Round
from games.matches import clocks, endings, officials
from games.matches.locking import lock as lock_match
from games.matches.models import Seat, Status
from games.players.models import Player
from games.players.services import change
from games.refusal import Refusal

# Dealing takes a while, and moves must not wait behind a large round's opening.
OPENED_AT_ONCE = 10


def _locked(given: Round, status: str, refusal: str) -> tuple[League, Round]:
    league = lock(given.season.league_id)
    fresh = Round.objects.filter(pk=given.pk, status=status).first()
    if fresh is None:
        raise Refusal(refusal)
    return league, fresh


def _players(of_round: Round) -> list[Player]:
    return list(Player.objects.filter(entries__season=of_round.season, entries__withdrawn=False))


def swap(draft: Round, by: By, first: Entry, second: Entry) -> None:
    league, draft = _locked(draft, Round.Status.DRAFT, _("The round is already published."))
    places = Place.objects.filter(fixture__round=draft, entry__in=(first, second))
    if first == second or first.division != second.division:
        raise Refusal(_("Choose two players from one division."))
    if draft.knockout and places.count() < 2:
        raise Refusal(_("Choose two players who are in this round of the knockout."))
    if places.filter(Q(forfeited=True) | ~Q(fixture__outcome="")).exists():
        raise Refusal(_("One of their fixtures is already forfeited or decided."))
    swapped = list(places)
    places.delete()
    for place in swapped:
        place.entry = second if place.entry == first else first
        place.player = place.entry.player
    Place.objects.bulk_create(swapped)
    both = first.player, second.player
    acts.record(league, "swapped", by, both, about=both[0], other=both[1], round=draft.number)


def publish(draft: Round, by: By) -> None:
    league, draft = _locked(draft, Round.Status.DRAFT, _("The round is already published."))
    if draft.season.current_round != draft:
        raise Refusal(_("The round before it has to be closed first."))
    draft.status, draft.deadline = Round.Status.OPEN, timezone.now() + timedelta(days=draft.days)
    draft.downtime = clocks.downtime()
    draft.save()
    for bye in draft.fixtures.filter(outcome="").annotate(seated=Count("places")).filter(seated=1):
        results.decide(league, bye, Outcome.BYE, list(bye.places.all()))
    day = acts.day(draft.deadline)
    verb = "ladder-open" if draft.season.setup.ladder and not draft.knockout else "published"
    acts.record(league, verb, by, _players(draft), round=draft.number, day=day)
    digests.send(league, opened=draft.pk)


def extend(open_round: Round, by: By, deadline: datetime) -> None:
    league, open_round = _locked(open_round, Round.Status.OPEN, _("The round is not open."))
    assert open_round.deadline is not None
    if deadline <= timezone.now():
        raise Refusal(_("That deadline is in the past."))
    if deadline <= open_round.deadline:
        raise Refusal(
            _("Choose a time after the present deadline, %s.") % acts.day(open_round.deadline)
        )
    open_round.deadline = deadline
    open_round.save()
    told, day = _players(open_round), acts.day(deadline)
    acts.record(league, "extended", by, told, in_group=True, round=open_round.number, day=day)


def open_fixtures(league: League, open_round: Round) -> bool:
    """Deals the fixtures whose players have room. Gives whether more could be dealt at once."""
    setup = open_round.season.setup
    undecided = open_round.fixtures.filter(outcome="")
    playing = Place.objects.filter(fixture__in=undecided.exclude(match=None), forfeited=False)
    busy, opened = Counter(playing.values_list("player", flat=True)), 0
    for fixture in undecided.filter(match=None).order_by("pk").prefetch_related("places__player"):
        players = [place.player for place in fixture.places.all() if not place.forfeited]
        if all(busy[player.pk] < setup.open for player in players):
            if opened == OPENED_AT_ONCE:
                return True
            fixture.match = officials.arrange(
                players, setup.match, league.name, league.group, league.topic
            )
            fixture.save()
            busy.update(player.pk for player in players)
            opened += 1
    return False


def allow_for_downtime(open_round: Round) -> datetime:
    """Gives the deadline, moved by any time for which the bot has been down."""
    assert open_round.deadline is not None
    total = clocks.downtime()
    change(open_round, deadline=open_round.deadline + total - open_round.downtime, downtime=total)
    return open_round.deadline


def close(open_round: Round, by: By) -> None:
    """Decides every fixture as it stands.

    One that was never dealt is a tie, but whoever held up their other matches forfeits it.
    """
    league, open_round = _locked(open_round, Round.Status.OPEN, _("The round is not open."))
    undecided = open_round.fixtures.filter(outcome="").order_by("pk")
    for fixture in undecided.exclude(match=None):
        match = lock_match(fixture.match_id or 0)
        if match.status == Status.LOBBY:
            endings.cancel(match)
        officials.decide_as_it_stands(match)
        results.take_up(league, fixture)
    stalled = Seat.objects.filter(match__in=open_round.fixtures.values("match"), stalled=True)
    stallers = set(stalled.values_list("player", flat=True))
    for fixture in undecided.all():
        places = list(fixture.places.all())
        for place in places:
            place.forfeited |= place.player_id in stallers
        results.decide(league, fixture, Outcome.DEADLINE, places)
    open_round.status = Round.Status.CLOSED
    open_round.save()
    if by != acts.ITSELF:
        acts.record(league, "round-closed", by, _players(open_round), round=open_round.number)
