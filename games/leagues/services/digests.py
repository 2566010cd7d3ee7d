"""What a league tells its home group: results in batches, new rounds and champions."""

from typing import Any

from games.leagues.models import Fixture, League
from games.notices.models import Kind
from games.notices.services import tell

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
