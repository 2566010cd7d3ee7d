"""Plays Swiss seasons in which the stronger player usually wins."""

import time
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from random import Random

from games.leagues.pairing import Pairing, swiss


@dataclass
class Round:
    pairing: Pairing
    repeats: int
    gaps: list[float]
    seconds: float


def pairs(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def swiss_season(players, size, rounds, seed=0, **how):
    random = Random(players + 1000 * seed)
    strength = {player: random.gauss(0, 1) for player in range(players)}
    points = dict.fromkeys(strength, 0.0)
    played, met, byes = [], set(), Counter()
    for left in reversed(range(rounds)):
        ranked = sorted(points, key=points.get, reverse=True)
        started = time.process_time()
        pairing = swiss(ranked, points, size, played, byes, rounds_after=left, **how)
        seconds = time.process_time() - started
        scores = [[points[player] for player in table] for table in pairing.tables]
        gaps = [max(each) - min(each) for each in scores]
        yield Round(pairing, len(met.intersection(pairs(pairing.tables))), gaps, seconds)
        played += pairing.tables
        met.update(pairs(pairing.tables))
        byes.update(pairing.byes)
        for player in pairing.byes:
            points[player] += 1
        for table in pairing.tables:
            worst_first = sorted(table, key=lambda player: random.gauss(strength[player], 1))
            for beaten, player in enumerate(worst_first):
                points[player] += beaten / (len(table) - 1)
