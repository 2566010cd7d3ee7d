"""Measures the suggested plans: python -m tests.benchmarks.plans --help

One seat lines up all that is suggested whenever it starts to wait, and otherwise plays as the
others do. Each deal is played once with the planner in each seat, so that a planner whose plans
change nothing wins exactly its fair share of the rounds.
"""

import argparse
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from games.core.game import MOST_LINED_UP, Level
from games.red7 import Actions, Draft, Rules
from games.red7.computer.options import cost, options
from games.red7.computer.plans import suggest
from games.red7.game import RED7
from games.red7.steps import parse_steps, written


def suggested(view):
    return suggest(view, [], MOST_LINED_UP)


def safe_today(view):
    """For comparison: the cheapest turns that would do if the others did not move."""
    return sorted(Draft.of(view.on_turn()).safe_turns(), key=cost)[:MOST_LINED_UP]


def play_round(state, planner, planning, level, seed, count, times):
    plan = None
    while (seat := state.turn) is not None:
        if plan is None and seat != planner and planner not in state.watching:
            began = process_time()
            plan = [written(turn) for turn in planning(state.view(planner))]
            times.append(process_time() - began)
        steps = None
        if seat == planner and plan is not None:
            steps, plan = next(filter(state.still_good, plan), None), None
            if not state.hopeless:
                count["turns"] += 1
                count["only"] += state.only_turn is not None
            if steps:
                fewest = min(cost(each.steps)[0] for each in options(Draft.of(state.view(seat))))
                count["played"] += 1
                count["wasteful"] += cost(parse_steps(steps))[0] > fewest
        turn_seed = seed * 1000 + len(state.history)
        for step in steps or RED7.choose(state.view(seat), state.history, level, turn_seed):
            state = state.then(step)
    return state.result.winners == (planner,)


def measure(planning, seats, rules, level, deals):
    count, times, shares = Counter(), [], []
    for seed in range(deals):
        dealt = RED7.begin(rules, RED7.shuffle(rules, seats, Random(seed)))
        won = (play_round(dealt, n, planning, level, seed, count, times) for n in range(seats))
        shares.append(fmean(won))
    turns, error = count["turns"], 1.96 * stdev(shares) / sqrt(deals)
    return (
        f"{planning.__name__}: played in {count['played'] / turns:.0%} of {turns} turns, "
        f"{count['wasteful'] / count['played']:.1%} of them with a card too many; "
        f"{count['only'] / turns:.0%} of the turns had no other; "
        f"wins {fmean(shares):.1%} ± {error:.1%} of rounds (fair: {1 / seats:.1%}); "
        f"{median(times) * 1000:.1f} ms a plan"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--actions", type=Actions, default=Actions.OFF)
    parser.add_argument("--level", type=Level, default=Level.MEDIUM)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--compare", action="store_true", help="also turns that are safe today")
    asked = parser.parse_args()
    for planning in (suggested, safe_today)[: 1 + asked.compare]:
        rules = Rules(actions=asked.actions)
        print(measure(planning, asked.seats, rules, asked.level, asked.deals))


if __name__ == "__main__":
    main()
