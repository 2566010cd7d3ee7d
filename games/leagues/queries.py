"""Reads about leagues, for the chat and the admin."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import F, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from games.leagues.models import Act, Fixture, League, Member, Place, Season
from games.matches.models import Round as MatchRound
from games.matches.models import Seat
from games.matches.queries import cut
from games.players.models import Group, Player


def of_group(group: Group) -> League | None:
    """The league with a season going on, or else the newest."""
    going = Q(seasons__status__in=(Season.Status.SIGN_UP, Season.Status.PLAYING))
    return group.leagues.filter(going).first() or group.leagues.order_by("pk").last()


def of_player(player: Player) -> QuerySet[League]:
    belongs = player.memberships.filter(status__in=(Member.Status.ACTIVE, Member.Status.PENDING))
    mine = Q(pk__in=belongs.values("league")) | Q(pk__in=player.organises.values("pk"))
    return League.objects.filter(mine).order_by("pk")


def with_places(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    places = Prefetch("places", Place.objects.select_related("player"))
    return fixtures.select_related("round__season__league", "match__mover").prefetch_related(places)


def with_names(acts: QuerySet[Act]) -> QuerySet[Act]:
    named = acts.select_related("league", "by", "about", "other", "fixture")
    return named.prefetch_related("fixture__places__player")


@dataclass
class Stats:
    places: Counter[int] = field(default_factory=Counter)
    # By opponent: the matches in which the player placed above, level and below.
    against: dict[Player, list[int]] = field(default_factory=dict)
    rounds_by_rule: Counter[str] = field(default_factory=Counter)


def stats(player: Player, group: Group | None = None) -> Stats:
    """Over every match between people that has a result; in a group, only over that group's."""
    own = player.seats.filter(place__isnull=False).exclude(match__seats__player__level__gt="")
    own = own.filter(match__group=group) if group else own
    place_in = dict(own.values_list("match", "place"))
    found = Stats(Counter(place for place in place_in.values() if place))
    others = Seat.objects.filter(match__in=own.values("match")).exclude(player=player)
    for seat in others.select_related("player"):
        mine, theirs = place_in.get(seat.match_id) or 0, seat.place or 0
        found.against.setdefault(seat.player, [0, 0, 0])[1 + (mine > theirs) - (mine < theirs)] += 1
    won = MatchRound.objects.filter(match__seats__in=own, winner=F("match__seats__number"))
    found.rounds_by_rule.update(won.values_list("rule", flat=True))
    return found


def state(fixture: Fixture, name_width: int | None = None) -> str:
    if fixture.outcome:
        return str(fixture.get_outcome_display())
    if fixture.match is None:
        return _("not dealt yet")
    if fixture.match.mover is None:
        return _("just ended")
    mover = cut(str(fixture.match.mover), name_width)
    return _("paused") if fixture.match.paused else _("%s to play") % mover
