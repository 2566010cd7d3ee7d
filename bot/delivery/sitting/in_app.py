"""While a player is in the Mini App their chat stands still, and it catches up as they leave."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from bot.models import Sitting
from games.matches.locking import lock_each
from games.matches.models import Match
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player
from games.players.services import change

# An app that dies without a word keeps the chat silent for this long after its last poll.
LEASE = timedelta(seconds=35)
RENEWED_AFTER = timedelta(seconds=10)
IDLE_AFTER = timedelta(minutes=3)  # without a touch, the app itself says that they have left
AT_ONCE = 100


def arrive(player: Player) -> None:
    until = timezone.now() + LEASE
    if player.in_app_until is None:
        # It answers the last ring, so that the next absence has its own.
        Sitting.objects.filter(player=player).update(acted_at=timezone.now())
    if player.in_app_until is None or until - player.in_app_until > RENEWED_AFTER:
        change(player, in_app_until=until)


def renew(players: Collection[int]) -> None:
    """Not for anyone who has gone back to the chat."""
    there = Player.objects.filter(pk__in=players, in_app_until__isnull=False)
    there.update(in_app_until=timezone.now() + LEASE)


def leave(player: Player, last_act: datetime, match: int | None = None) -> None:
    """A turn that came after their last act may be unseen, and rings as any other."""
    # A move that has left out their hand is then stored before the chat is drawn.
    seats = player.seats.filter(resigned=False, place=None)
    lock_each(Match.objects.filter(pk__in=seats.values("match"), ended_at=None))
    if Player.objects.filter(pk=player.pk, in_app_until__isnull=False).update(in_app_until=None):
        earlier = Q(acted_at=None) | Q(acted_at__lt=last_act)
        Sitting.objects.filter(earlier, player=player).update(acted_at=last_act)
        tell(player.telegram_id, Kind.HAND, match, returned=last_act.timestamp())
    player.in_app_until = None


def due(_unheard: Collection[int] = ()) -> list[int]:
    gone = Player.objects.filter(in_app_until__lte=timezone.now()).order_by("in_app_until")
    return list(gone.values_list("pk", flat=True)[:AT_ONCE])


def lapse(pk: int) -> None:
    for player in Player.objects.filter(pk=pk, in_app_until__lte=timezone.now()):
        leave(player, timezone.now() - LEASE - IDLE_AFTER)


def postpone(pk: int, delay: timedelta) -> None:
    """After a fault they are out at once: a lease that ran on would keep turns from them."""
    Player.objects.filter(pk=pk).update(in_app_until=None)
