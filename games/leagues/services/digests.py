"""A league's news: results in batches for its group; rounds and seasons for its players too."""

from typing import Any

from django.db.models import Q

from games.leagues.models import Fixture, League, Member, Round, Season
from games.notices.models import Kind
from games.notices.services import tell, tell_all

MOST_RESULTS = 20


def send(league: League, **news: Any) -> None:
    """`opened` names a round and `finished` a season. Any results not yet told come with it."""
    decided = Fixture.objects.filter(round__season__league=league).exclude(outcome="")
    untold = decided.filter(announced=False)
    results = list(untold.order_by("decided_at").values_list("pk", flat=True))
    untold.update(announced=True)
    League.objects.filter(pk=league.pk).update(digest_at=None)
    if league.group and (results or news):
        shown, more = results[:MOST_RESULTS], len(results[MOST_RESULTS:])
        home = league.group.telegram_id
        tell(home, Kind.DIGEST, league=league.pk, results=shown, more=more, **news)


def round_opened(league: League, opened: Round) -> None:
    send(league, opened=opened.pk)
    entries = opened.season.entries.filter(withdrawn=False)
    if opened.knockout:
        entries = entries.filter(participants__fixture__round=opened)
    addresses = entries.order_by("pk").values_list("player__telegram_id", flat=True)
    tell_all(addresses, Kind.DIGEST, league=league.pk, opened=opened.pk)


def season_over(league: League, season: Season) -> None:
    """The last results go first, since a picture's caption has no room for them."""
    send(league)
    send(league, finished=season.pk)
    asked = Q(status=Member.Status.ASKED, player__in=season.entries.values("player"))
    told = league.members.filter(Q(status=Member.Status.ACTIVE) | asked).order_by("pk")
    addresses = told.values_list("player__telegram_id", flat=True)
    tell_all(addresses, Kind.DIGEST, league=league.pk, finished=season.pk)
