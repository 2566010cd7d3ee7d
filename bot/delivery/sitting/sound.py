"""When a private chat rings: once for each absence."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.models import Sitting
from games.players.models import Player

PRESENT_FOR = timedelta(minutes=1)
RING_LASTS = timedelta(hours=8)


def present(sitting: Sitting, now: datetime) -> bool:
    return sitting.acted_at is not None and now - sitting.acted_at < PRESENT_FOR


def unanswered(sitting: Sitting, since: datetime | None) -> bool:
    """Whether the player has done nothing since that moment."""
    return since is not None and (sitting.acted_at is None or sitting.acted_at < since)


def may_ring_at(sitting: Sitting, player: Player, now: datetime, *, urgent: bool) -> datetime:
    """The first moment, from now on. What is `urgent` does not wait for an earlier ring to fade."""
    moments = [now]
    if sitting.acted_at:
        moments.append(sitting.acted_at + PRESENT_FOR)
    if sitting.rang_at and unanswered(sitting, sitting.rang_at) and not urgent:
        moments.append(sitting.rang_at + RING_LASTS)
    return after_quiet_hours(player, max(moments))


def call_may_ring(sitting: Sitting, now: datetime) -> bool:
    """One call rings in an absence, whether or not a turn has."""
    last = sitting.call_rang_at
    return not (last and unanswered(sitting, last) and now - last < RING_LASTS)


def after_quiet_hours(player: Player, moment: datetime) -> datetime:
    start, end = next(player.quiet_hours.spells(moment)) if player.quiet_hours else (None, moment)
    return end if start == moment else moment


def covered(sitting: Sitting, waiting: Sequence[int], now: datetime) -> bool:
    """Whether the last ring stands for the unrung turns too: it is fresh, or for one that waits."""
    if not (sitting.rang_at and unanswered(sitting, sitting.rang_at)):
        return False
    age = now - sitting.rang_at
    return age < PRESENT_FOR or (age < RING_LASTS and not set(waiting) <= set(sitting.unrung))
