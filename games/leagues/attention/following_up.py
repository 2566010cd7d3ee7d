"""Each hour: the player is reminded first, and what lasts goes into the organisers' digest."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.leagues.attention.finding import concerns
from games.leagues.attention.topics import Concern, Topic
from games.leagues.models import Fixture, Flag, League, Season
from games.leagues.models.leagues import in_an_hour
from games.matches import timekeeping
from games.notices.models import Kind, Priority
from games.notices.services import tell
from games.players import operators
from games.players.models import Pace, Player

TIME_TO_ANSWER = timedelta(days=1)
BETWEEN_DIGESTS = timedelta(days=1)
# A match whose pace hovers at the limit is not news each time that it falls behind.
FLAG_LASTS = timedelta(days=3)
WAKING_HOURS = range(9, 21)
AT_ONCE = 10
# The organisers had a message of its own for these.
_TOLD_AT_ONCE = Topic.SIGN_UP, Topic.TO_PUBLISH


def due(unheard: Collection[int] = ()) -> list[int]:
    """The seasons to `look` at."""
    waiting = Season.objects.filter(ended_at=None, watch_at__lte=timezone.now())
    pks = list(waiting.order_by("watch_at").values_list("pk", flat=True)[:AT_ONCE])
    return pks if pks and timekeeping.in_contact() else []


def postpone(pk: int, delay: timedelta) -> None:
    Season.objects.filter(pk=pk).update(watch_at=timezone.now() + delay)


def look(pk: int) -> None:
    if not Season.objects.filter(pk=pk, watch_at__lte=timezone.now()).update(watch_at=in_an_hour()):
        return
    season = Season.objects.get(pk=pk)
    found = concerns(League.objects.filter(pk=season.league_id))
    if not found:
        return
    flags = _flags(season, found)
    # Live matches are over before any reminder could help.
    if not season.setup_words or season.setup.match.pace != Pace.LIVE:
        _remind(flags)
    ripe = [flag.pk for concern, flag in flags if not flag.raised_at and _is_ripe(concern, flag)]
    Flag.objects.filter(pk__in=ripe).update(raised_at=timezone.now())
    raised = [flag.raised_at for _concern, flag in flags if flag.raised_at]
    if newest := timezone.now() if ripe else max(raised, default=None):
        _send_digests(season.league, newest)


def _flags(season: Season, found: list[Concern]) -> list[tuple[Concern, Flag]]:
    new = (Flag(season=season, topic=each.topic, row=each.row.pk) for each in found)
    Flag.objects.bulk_create(new, 500, ignore_conflicts=True)
    stored = {(flag.topic, flag.row): flag for flag in season.flags.all()}
    flags = [(each, stored[each.key]) for each in found]
    season.flags.filter(pk__in=[flag.pk for _each, flag in flags]).update(seen_at=timezone.now())
    return flags


def _remind(flags: list[tuple[Concern, Flag]]) -> None:
    """One reminder covers all of a player's concerns, and any that follow within days."""
    now, own = timezone.now(), defaultdict[Player, list[tuple[Concern, Flag]]](list)
    for concern, flag in flags:
        if concern.player and _takes_reminders(concern.player):
            own[concern.player].append((concern, flag))
    for player, theirs in own.items():
        fresh = [(concern, flag) for concern, flag in theirs if flag.reminded_at is None]
        if not fresh or not _is_awake(player):
            continue
        last = max(filter(None, (flag.reminded_at for _each, flag in theirs)), default=None)
        if last is None or now - last > FLAG_LASTS:
            last, (first, _flag) = now, fresh[0]
            said: dict[str, Any] = {
                "league": first.league.pk,
                "topic": first.topic,
                "count": first.count,
            }
            tell(player.telegram_id, Kind.LAPSE, priority=Priority.BULK, **said)
        for _concern, flag in fresh:
            flag.reminded_at = last
            flag.save(update_fields=["reminded_at"])


def _takes_reminders(player: Player) -> bool:
    return player.reminders and not player.away_until and player.reach == Player.Reach.OPEN


def _is_awake(player: Player) -> bool:
    now = timezone.now()
    if player.quiet_hours:
        return next(player.quiet_hours.spells(now))[0] > now
    return not player.time_zone or now.astimezone(ZoneInfo(player.zone)).hour in WAKING_HOURS


def _is_ripe(concern: Concern, flag: Flag) -> bool:
    if concern.player is None and concern.topic not in _TOLD_AT_ONCE:
        return True
    since, wait = flag.reminded_at or flag.noticed_at, TIME_TO_ANSWER
    if isinstance(concern.row, Fixture) and concern.row.round.deadline:
        # The organisers need time to act too.
        wait = min(wait, (concern.row.round.deadline - since) / 2)
    return timezone.now() - since >= wait


def _send_digests(league: League, newest: datetime) -> None:
    """To each who has had none for a day, and none since the newest concern."""
    now, reachable = timezone.now(), Player.objects.filter(reach=Player.Reach.OPEN, banned=False)
    readers = reachable.filter(organises=league) or operators.reachable()
    owed = Q(digest_at=None) | Q(digest_at__lt=newest, digest_at__lte=now - BETWEEN_DIGESTS)
    for reader in readers.order_by("pk"):
        if _is_awake(reader) and reachable.filter(owed, pk=reader.pk).update(digest_at=now):
            tell(reader.telegram_id, Kind.ATTENTION)


def leagues_for(reader: Player) -> QuerySet[League]:
    """Their own. An operator also looks after those that have no organiser to tell."""
    theirs = Q(pk__in=reader.organises.values("pk"))
    if operators.is_listed(reader):
        run = Player.organises.through.objects.filter(player__reach=Player.Reach.OPEN)
        theirs |= ~Q(pk__in=run.values("league"))
    return League.objects.filter(theirs)


def for_digest(reader: Player) -> list[Concern]:
    """Leaves out what a player still has time to put right."""
    leagues = leagues_for(reader)
    flags = Flag.objects.filter(season__league__in=leagues, season__ended_at=None)
    raised = set(flags.exclude(raised_at=None).values_list("topic", "row"))
    return [each for each in concerns(leagues) if each.key in raised]


def stale_flags() -> QuerySet[Flag]:
    return Flag.objects.filter(seen_at__lt=timezone.now() - FLAG_LASTS)
