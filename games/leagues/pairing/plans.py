"""Looks ahead in a Swiss: searches for the rounds still to come, with as few repeats as can be.

A round with no repeat can leave none for the next: six players in two triangles that have not met
cannot be put in pairs. A plan shows that a round leaves a way to finish the season.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heapreplace
from itertools import combinations
from random import Random

from games.leagues.pairing.tables import Sides, Table, partnered

# Stands at a table of two opposite whoever has the bye.
NOBODY = -1
# What it costs to meet again, by how two players meet.
OPPONENTS, PARTNERS, BYE = 1, 8, 64
# Exchanges weighed without finding a better plan. Counted in steps, so that every machine agrees.
PATIENCE = 60_000
PATIENCE_A_SEAT = 400
UPHILL = 0.1

Meeting = tuple[int, int, int]  # how, and the two players in order


class Plan:
    def __init__(
        self, rounds: Iterable[Iterable[Table]], past: Iterable[Table], sides: Sides
    ) -> None:
        self.rounds = [[list(table) for table in tables] for tables in rounds]
        self._sides, self._random = sides, Random(0)
        self._before = Counter(each for table in past for each in self._meetings(table))
        self._times = self._before.copy()
        self._planned: defaultdict[Meeting, list[int]] = defaultdict(list)  # in which rounds
        self._repeated: dict[Meeting, None] = {}
        self.cost = 0
        for number, tables in enumerate(self.rounds):
            for table in tables:
                self._count(number, table, 1)
        self.least = self._least_cost()

    def repeats(self, tables: Iterable[Table]) -> int:
        """What a round would cost if it came next."""
        return sum(
            each[0] * self._before[each] for table in tables for each in self._meetings(table)
        )

    def improve(self, first: int) -> None:
        """Tabu search in the rounds from `first` on. It ends with the best plan that it met."""
        seats = sum(len(table) for table in self.rounds[0])
        patience = min(PATIENCE, PATIENCE_A_SEAT * seats * (len(self.rounds) - first)) // seats
        best, stale = self.cost, 0
        since_best: list[tuple[int, int, int]] = []
        barred_until: dict[tuple[int, int, int], int] = {}
        while self.cost > self.least and stale < patience:
            stale += 1
            meeting = self._random.choice(list(self._repeated))
            if not (free := [number for number in self._planned[meeting] if number >= first]):
                continue
            number, player = self._random.choice(free), self._random.choice(meeting[1:])
            allowed = [
                (change, self._random.random(), other)
                for change, other in self._exchanges(number, player)
                if barred_until.get((number, min(player, other), max(player, other)), 0) < stale
                or self.cost + change < best
            ]
            if not allowed:
                continue
            change, _chance, other = min(allowed)
            # A step back is taken only now and then.
            if change > 0 and self._random.random() > UPHILL:
                continue
            self._exchange(number, player, other)
            barred_until[number, min(player, other), max(player, other)] = stale + 5
            since_best.append((number, player, other))
            if self.cost < best:
                best, stale, since_best, barred_until = self.cost, 0, [], {}
        for exchange in reversed(since_best):
            self._exchange(*exchange)

    def _meetings(self, table: Sequence[int]) -> Iterator[Meeting]:
        partners = partnered(self._sides, len(table))
        for seats in combinations(range(len(table)), 2):
            one, other = sorted(table[seat] for seat in seats)
            yield BYE if one == NOBODY else PARTNERS if seats in partners else OPPONENTS, one, other

    def _count(self, number: int, table: list[int], sign: int) -> None:
        for meeting in self._meetings(table):
            self.cost += sign * meeting[0] * (self._times[meeting] - (sign < 0))
            self._times[meeting] += sign
            planned = self._planned[meeting]
            (planned.append if sign > 0 else planned.remove)(number)
            if planned and self._times[meeting] > 1:
                self._repeated[meeting] = None
            else:
                self._repeated.pop(meeting, None)

    def _least_cost(self) -> int:
        """If every meeting could go to a pair that has had the fewest."""
        players = sorted(player for table in self.rounds[0] for player in table)
        planned = Counter(how for (how, *_pair), rounds in self._planned.items() for _ in rounds)
        least = 0
        for how, meetings in planned.items():
            pairs = (pair for pair in combinations(players, 2) if (NOBODY in pair) == (how == BYE))
            times = [self._before[how, one, other] for one, other in pairs]
            heapify(times)
            least += how * sum(heapreplace(times, times[0] + 1) for _ in range(meetings))
        return least

    def _exchanges(self, number: int, player: int) -> Iterator[tuple[int, int]]:
        """With whom the player can change seats, and about what that does to the cost."""
        home = next(table for table in self.rounds[number] if player in table)
        here = home.index(player)
        for away in self.rounds[number]:
            for there, other in enumerate(away):
                if away is home and not partnered(self._sides, len(home)):
                    break
                if other != player:
                    before = self._seated(home, here, 1) + self._seated(away, there, 1)
                    home[here], away[there] = other, player
                    after = self._seated(home, here, 0) + self._seated(away, there, 0)
                    home[here], away[there] = player, other
                    yield after - before, other

    def _seated(self, table: list[int], seat: int, counted: int) -> int:
        player, partners, cost = table[seat], partnered(self._sides, len(table)), 0
        for at, other in enumerate(table):
            if at != seat:
                low, high = (player, other) if player < other else (other, player)
                how = BYE if low == NOBODY else PARTNERS if (seat, at) in partners else OPPONENTS
                cost += how * (self._times.get((how, low, high), 0) - counted)
        return cost

    def _exchange(self, number: int, player: int, other: int) -> None:
        tables = [table for table in self.rounds[number] if player in table or other in table]
        for table in tables:
            self._count(number, table, -1)
        for table in tables:
            table[:] = [{player: other, other: player}.get(each, each) for each in table]
            self._count(number, table, 1)
