"""A round of a Swiss season.

The field is cut into tables in order of rank. Players then change places with others nearby, first
to undo repeat meetings and then to bring like scores back together. In a small field that
round stands only if it forces no needless repeat later in the season.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations, permutations
from random import Random

from games.leagues.pairing.plans import NOBODY, Plan
from games.leagues.pairing.seats import new_partners, next_seats
from games.leagues.pairing.tables import Pairing, Sides, Table, alone, table_sizes

# How many tables up or down one exchange can take a player.
REACH = 20
# Exchanges tried without finding a better round, before settling for the best so far.
PATIENCE = 300
# A gap in points costs a pair at most 1, so a repeat outweighs the gaps of any two tables.
REPEAT = 100
ROUNDING = 1e-9
# Above this many players, twenty rounds in pairs cannot run out of opponents.
SMALL_FIELD = 64


def swiss(
    ranked: Sequence[int],
    points: Mapping[int, float],
    table: int,
    played: Iterable[Sequence[int]],
    byes: Mapping[int, int],
    *,
    rounds_after: int = 0,
    sides: Sides = alone,
) -> Pairing:
    """`ranked` is best first, `played` oldest first, and `byes` counts each player's so far."""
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
    tables = new_partners(room.best_first(), played, sides)
    if len(ranked) <= SMALL_FIELD:
        past = [*map(tuple, played), *((player, NOBODY) for player in Counter(byes).elements())]
        tables += [(player, NOBODY) for player in resting]
        tables = _with_foresight(tables, past, rounds_after, points, sides)
        resting = [max(each) for each in tables if NOBODY in each]
        tables = [each for each in tables if NOBODY not in each]
        tables.sort(key=lambda each: min(map(ranked.index, each)))
    return Pairing(next_seats(tables, played, sides), resting)


def _with_foresight(
    wanted: list[Table],
    past: list[Table],
    rounds_after: int,
    points: Mapping[int, float],
    sides: Sides,
) -> list[Table]:
    """The round that is wanted, unless another lets the season end with fewer repeats."""
    plan = Plan([wanted] * (1 + rounds_after), past, sides)
    plan.improve(first=1)
    cost_with_wanted = plan.cost
    plan.improve(first=0)
    if plan.cost == cost_with_wanted:
        return wanted
    lowest = min(points.get(player, 0) for table in wanted for player in table if player != NOBODY)

    def demerit(tables: list[Table]) -> tuple[int, float]:
        scores = [[points.get(player, lowest) for player in table] for table in tables]
        gaps = sum((one - other) ** 2 for each in scores for one, other in combinations(each, 2))
        return plan.repeats(tables), gaps

    # A plan's rounds can be played in any order.
    return min(([tuple(table) for table in tables] for tables in plan.rounds), key=demerit)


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
        above_best, stale = 0.0, 0
        since_best: list[tuple[int, int, int, int]] = []
        troubled = [index for index in range(len(self.tables)) if self._repeating(index)]
        moved: list[int] = []
        while troubled and stale < PATIENCE:
            pick = random.randrange(len(troubled))
            here = troubled[pick]
            if not (repeating := self._repeating(here)):
                troubled[pick] = troubled[-1]
                troubled.pop()
                continue
            player = random.choice(repeating)
            barred = moved[-random.randint(1, 6) :]
            exchanges = [each for each in self._exchanges(here, player) if each[2] not in barred]
            stale += 1
            if not exchanges:
                moved.append(player)
                continue
            change, there, other = min(exchanges, key=lambda each: each[0])
            self._exchange(here, player, there, other)
            since_best.append((here, other, there, player))
            moved += [player, other]
            if self._repeating(there):
                troubled.append(there)
            above_best += change
            if above_best < -ROUNDING:
                since_best, above_best, stale = [], 0.0, 0
        for back in reversed(since_best):
            self._exchange(*back)

    def gather_scores(self) -> None:
        """Makes every exchange that is an improvement, until none is left."""
        unsettled = list(range(len(self.tables)))
        while unsettled:
            here = heappop(unsettled)
            for player in self.tables[here]:
                # In any exchange that is an improvement, one of the two is badly placed.
                if not self._cost(player, self.tables[here], player):
                    continue
                change, there, other = min(self._exchanges(here, player), default=(0, 0, 0))
                if change < -ROUNDING:
                    self._exchange(here, player, there, other)
                    heappush(unsettled, here)
                    heappush(unsettled, there)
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
        self.tables[here] = [other if each == player else each for each in self.tables[here]]
        self.tables[there] = [player if each == other else each for each in self.tables[there]]
