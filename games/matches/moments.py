"""The rare line that tells a group of a match point or a knock-out."""

from datetime import timedelta

from django.utils import timezone

from games.core.game import AnyState
from games.matches import news
from games.matches.models import Match
from games.notices.models import Kind, Priority

AT_MOST_EVERY = timedelta(hours=1)


def note(match: Match, before: AnyState, now: AnyState) -> None:
    """For two states of a round that goes on. The caller saves the match."""
    if not (match.group_id and match.followed):
        return
    if match.moment_at and timezone.now() - match.moment_at < AT_MOST_EVERY:
        return
    # The lead changes with every turn, so a match point comes and goes: it is news only once.
    if match.match_point_told != now.round and (seats := now.at_match_point):
        match.match_point_told, what = now.round, {"match_point": list(seats)}
    elif out := now.watching - before.watching - now.resigned:
        what = {"out": sorted(out)}
    else:
        return
    match.moment_at = timezone.now()
    news.tell_group(match, Kind.MOMENT, priority=Priority.CHATTER, round=now.round, **what)
