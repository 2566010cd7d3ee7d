"""A person's groups, challenges and stops: what is listed, erased and merged of them."""

from typing import Any

from games.matches.models import Challenge, Stop
from games.players.models import GroupMember, Player


def listed(player: Player) -> dict[str, Any]:
    seen = GroupMember.objects.filter(player=player).select_related("group")
    facts = "match", "answer", "made_at"
    return {
        "groups": [str(each.group) for each in seen],
        "challenges made": list(Challenge.objects.filter(challenger=player).values(*facts)),
        "challenges received": list(Challenge.objects.filter(Challenge.to(player)).values(*facts)),
        "takes no challenges from": [
            str(stop.challenger) for stop in Stop.objects.filter(player=player)
        ],
    }


def erase(player: Player) -> None:
    """Others' stops stay, or being forgotten would be a way round them."""
    GroupMember.objects.filter(player=player).delete()
    Challenge.objects.filter(Challenge.to(player)).delete()
    Stop.objects.filter(player=player).delete()


def is_stopped(player: Player) -> bool:
    return Stop.objects.filter(challenger=player).exists()


def drop_doubles(lost: Player, heir: Player) -> None:
    """Before a merge, which moves the rest."""
    groups = GroupMember.objects.filter(player=heir).values("group")
    GroupMember.objects.filter(player=lost, group__in=groups).delete()
    Stop.objects.filter(player__in=(lost, heir), challenger__in=(lost, heir)).delete()
    for side, other in ("player", "challenger"), ("challenger", "player"):
        kept = Stop.objects.filter(**{side: heir}).values(other)
        Stop.objects.filter(**{side: lost, f"{other}__in": kept}).delete()
