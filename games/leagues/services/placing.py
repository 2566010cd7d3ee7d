"""Where each member starts a season: in which division, or as which seed."""

from collections import Counter
from collections.abc import Iterable

from games.leagues import pairing
from games.leagues.models import League, Member
from games.leagues.scoring import ratings
from games.leagues.scoring.standings import standings


def by_rating(league: League, members: Iterable[Member]) -> list[Member]:
    """Whoever has no rating here goes by theirs in the group's newest league of the same game."""
    game = league.setup.match.game
    others = League.objects.filter(group=league.group_id or 0).exclude(pk=league.pk)
    same_game = [each for each in others if each.setup.match.game is game]
    rated = Member.objects.filter(league__in=same_game, mu__isnull=False).order_by("league")
    elsewhere = {member.player_id: member for member in rated}

    def strength(member: Member) -> tuple[int, int]:
        known = member if member.mu is not None else elsewhere.get(member.player_id, member)
        return -ratings.shown(known), member.pk

    return sorted(members, key=strength)


def in_divisions(league: League, members: Iterable[Member], count: int) -> list[list[Member]]:
    """Last season's order with its promotions, then newcomers by rating. Gaps fill from below."""
    setup, last = league.setup, league.latest_played
    before = standings(last) if last else []
    earned = {
        row.entry.player_id: (number + {"up": -1, "down": 1}.get(row.zone, 0), number, rank)
        for number, rows in enumerate(before, 1)
        for rank, row in enumerate(rows)
    }
    bottom = max(count, len(before))

    def claim(member: Member) -> tuple[int, int, int]:
        return earned.get(member.player_id or 0, (member.division or bottom, bottom + 1, 0))

    queue = sorted(by_rating(league, members), key=claim)
    if setup.divisions is None:
        largest = pairing.largest_division(setup.table, setup.open)
        return _sized(queue, {member: claim(member) for member in queue}, count, largest)
    if len(before) != count:
        entitled = Counter(m.division for m in queue if m.player_id not in earned)
    else:
        entitled = Counter(claim(member)[0] for member in queue)
    divisions = []
    for number in range(1, count + 1):
        after = count - number
        even = len(queue) // (after + 1)
        size = min(max(even, entitled[number]), len(queue) - 2 * after)
        divisions.append(queue[:size])
        queue = queue[size:]
    return divisions


def _sized(
    queue: list[Member], claims: dict[Member, tuple[int, int, int]], count: int, largest: int
) -> list[list[Member]]:
    """Each division keeps those who earned it, so a field that grows divides at the bottom."""
    divisions, least = [], max((largest + 1) // 2, 2)
    for number in range(1, count):
        after = count - number
        entitled = [member for member in queue[: 2 * largest] if claims[member][0] <= number]
        even = -(-len(queue) // (after + 1))
        size = min(max(even, min(len(entitled), largest)), len(queue) - least * after)
        # If it has to shrink, a promotion still holds: the lowest of those who stayed go down.
        promoted = [m for m in entitled if claims[m][0] < claims[m][1] <= count]
        taken = list(dict.fromkeys([*promoted, *queue[:size]]))[:size]
        divisions.append(sorted(taken, key=queue.index))
        for member in taken:
            queue.remove(member)
    return [*divisions, queue]
