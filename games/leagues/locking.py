"""Every change to a league starts by locking its row. Its matches are locked after it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues.models import League, Season
from games.refusal import Refusal


def lock(league: League | int) -> League:
    """Also has the league looked at again as soon as the transaction ends."""
    pk = league if isinstance(league, int) else league.pk
    League.objects.filter(pk=pk).update(wake_at=timezone.now())
    return League.objects.select_related("group").get(pk=pk)


def season_in_play(league: League) -> Season:
    season = league.season
    if season is None or season.status != Season.Status.PLAYING:
        raise Refusal(_("No season of %s is in play.") % league)
    return season
