"""A round of a Swiss season.

The field is cut into tables in order of rank. Players then change places with others nearby, first
to undo repeat meetings and then to bring like scores back together.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations
from random import Random

from games.leagues.pairing.seats import next_seats
from games.leagues.pairing.tables import Pairing, Table, check, table_sizes

# How many tables up or down one exchange can take a player.
REACH = 20
# Exchanges tried without finding a better round, before settling for the best so far.
PATIENCE = 300
# A gap in points costs a pair at most 1, so a repeat outweighs the gaps of any two tables.
REPEAT = 100
ROUNDING = 1e-9


def swiss(
    ranked: Sequence[int],
    points: Mapping[int, float],
    table: int,
    played: Iterable[Sequence[int]],
    byes: Mapping[int, int],
) -> Pairing:
    """`ranked` is best first, `played` oldest first, and `byes` counts each player's so far."""
    check(ranked, table)
    played = list(played)
    resting = []
    if len(ranked) == 1 or (table == 2 and len(ranked) % 2):
        resting = [min(reversed(ranked), key=lambda player: byes.get(player, 0))]
    playing = [player for player in ranked if player not in resting]
    if not playing:
        return Pairing([], resting)
    room = _Room(playing, points, table, played)
    room.part_repeats()
    room.gather_scores()
    return Pairing(next_seats(room.best_first(), played), resting)


class _Room:
    """The tables of a round while they are being arranged. Players go by their rank in here."""

    def __init__(
        self, ids: list[int], points: Mapping[int, float], size: int, played: list[Sequence[int]]
    ) -> None:
        self.ids = ids
        scores = [float(points.get(player, 0)) for player in ids]
        span = max(scores) - min(scores) or 1
        self.scores = [score / span for score in scores]
        rank = {player: index for index, player in enumerate(ids)}
        self.met: list[Counter[int]] = [Counter() for _ in ids]
        for table in played:
            for one, other in permutations([rank[id_] for id_ in table if id_ in rank], 2):
                self.met[one][other] += 1
        ranks = iter(range(len(ids)))
        self.tables = [[next(ranks) for _ in range(seats)] for seats in table_sizes(len(ids), size)]

    def best_first(self) -> list[Table]:
        tables = sorted(map(sorted, self.tables))
        return [tuple(self.ids[player] for player in table) for table in tables]

    def part_repeats(self) -> None:
        """Tabu search: someone facing a repeat makes their best exchange, even a bad one."""
        random = Random(0)
        best, above_best, stale = list(self.tables), 0.0, 0
        troubled = {index for index in range(len(self.tables)) if self._repeating(index)}
        moved: list[int] = []
        while troubled and stale < PATIENCE:
            here = random.choice(sorted(troubled))
            player = random.choice(self._repeating(here))
            barred = moved[-random.randint(1, 6) :]
            exchanges = [each for each in self._exchanges(here, player) if each[2] not in barred]
            stale += 1
            if not exchanges:
                moved.append(player)
                continue
            change, there, other = min(exchanges, key=lambda each: each[0])
            self._exchange(here, player, there, other)
            moved += [player, other]
            troubled -= {here, there}
            troubled |= {index for index in (here, there) if self._repeating(index)}
            above_best += change
            if above_best < -ROUNDING:
                best, above_best, stale = list(self.tables), 0.0, 0
        self.tables = best

    def gather_scores(self) -> None:
        """Makes every exchange that is an improvement, until none is left."""
        unsettled = set(range(len(self.tables)))
        while unsettled:
            here = min(unsettled)
            unsettled.remove(here)
            for player in self.tables[here]:
                change, there, other = min(self._exchanges(here, player), default=(0, 0, 0))
                if change < -ROUNDING:
                    self._exchange(here, player, there, other)
                    unsettled |= {here, there}
                    break

    def _repeating(self, index: int) -> list[int]:
        pairs = combinations(self.tables[index], 2)
        return [player for pair in pairs if pair[1] in self.met[pair[0]] for player in pair]

    def _cost(self, player: int, table: list[int], without: int) -> float:
        met, scores, cost = self.met[player], self.scores, 0.0
        for other in table:
            if other != without:
                cost += (scores[player] - scores[other]) ** 2
                if other in met:
                    cost += REPEAT * met[other] ** 2
        return cost

    def _exchanges(self, here: int, player: int) -> list[tuple[float, int, int]]:
        """The change in cost, the table and the partner of each exchange, nearest first."""
        cost, home = self._cost, self.tables[here]
        staying = cost(player, home, player)
        nearby = range(max(0, here - REACH), min(len(self.tables), here + REACH + 1))
        exchanges = []
        for there in sorted(nearby, key=lambda index: abs(index - here))[1:]:
            away = self.tables[there]
            for other in away:
                after = cost(player, away, other) + cost(other, home, player)
                exchanges.append((after - staying - cost(other, away, other), there, other))
        return exchanges

    def _exchange(self, here: int, player: int, there: int, other: int) -> None:
        # New lists, since the best round so far shares the old ones.
        self.tables[here] = [other if each == player else each for each in self.tables[here]]
        self.tables[there] = [player if each == other else each for each in self.tables[there]]
