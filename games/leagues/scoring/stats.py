"""A player's record over all their matches, in leagues or not."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import Count, F, Q, QuerySet

from games.leagues.scoring import counts
from games.leagues.scoring.tally import Record
from games.players.models import Group, GroupMember, Player


@dataclass
class Stats(Record[Player]):
    # By game, and then by the rule that they were won under.
    rounds_won: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def stats(player: Player, group: Group | None = None, asker: Player | None = None) -> Stats:
    """In a group, only over that group's matches.

    Elsewhere, someone else is told only of the matches in their own groups or at their own table.
    """
    own = counts.counted(group).filter(player=player)
    if asker and asker != player and not group:
        together = Q(match__in=asker.seats.values("match"))
        own = own.filter(together | Q(match__group__in=groups_of(asker)))
    found = Stats()
    found.wins, found.played = counts.scores(own).get(player.pk, counts.Score())
    against = counts.head_to_head(own)
    rivals = Player.objects.in_bulk(against)
    found.against.update((rivals[pk], tally) for pk, tally in against.items())
    won = own.filter(match__rounds__winner=F("number"))
    by_rule = won.values_list("match__game", "match__rounds__rule").annotate(Count("pk"))
    for game, rule, rounds in by_rule.order_by("match__game"):
        found.rounds_won[game][rule] = rounds
    return found


def groups_of(player: Player) -> QuerySet[Group]:
    return Group.objects.filter(pk__in=GroupMember.objects.filter(player=player).values("group"))
