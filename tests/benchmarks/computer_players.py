"""Measures the computer players: python -m tests.benchmarks.computer_players --help"""

import argparse
from dataclasses import dataclass
from datetime import date, timedelta
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from games.red7 import Actions, Colour, Match, Rules, Scoring, Standing, view
from games.red7.computer import Level, better_turn, choose, daily_puzzle
from games.red7.computer.piles import CARD, RULE_OF, RULES, STRENGTH, safe_turns
from tests.games.red7.tables import play_through, thrifty_turn

BASIC, ADVANCED = Rules(Scoring.BASIC), Rules(Scoring.ADVANCED)
WITH_ACTIONS = Rules(Scoring.ADVANCED, Actions.V1_3)


@dataclass(frozen=True)
class Contest:
    player: str
    rival: str
    rules: Rules
    seats: int
    deals: int


CONTESTS = {
    "basic": Contest("hard", "thrifty", BASIC, 2, 500),
    "advanced": Contest("hard", "thrifty", ADVANCED, 2, 40),
    "four": Contest("hard", "thrifty", BASIC, 4, 100),
    "actions": Contest("hard", "medium", WITH_ACTIONS, 4, 10),
    "hard-medium": Contest("hard", "medium", BASIC, 2, 100),
    "medium-easy": Contest("medium", "easy", BASIC, 2, 500),
}


def play_match(rules, players, seed, take_turn):
    """The finished match. A seed fixes each round's shuffle, whoever sits where."""
    match = Match.begin(rules, Standing((0,) * len(players)).shuffle(Random(f"{seed} 0")))
    random = Random(seed)
    while True:
        dealt, steps, history = match, [], []
        while (seat := match.position.turn) is not None:
            steps += take_turn(players[seat], match, history, random.getrandbits(32))
            match, history = play_through(dealt, steps)
        if match.over:
            return match
        match = match.next_round(match.next_standing.shuffle(Random(f"{seed} {match.round}")))


def turn_of(player, match, history, seed):
    if player == "thrifty":
        return thrifty_turn(match)
    return choose(view(match, match.position.turn), history, Level(player), seed)


def contest(name, deals, seed):
    setup, times, shares = CONTESTS[name], [], []

    def timed_turn(player, *arguments):
        began = process_time()
        steps = turn_of(player, *arguments)
        if player == setup.player:
            times.append(process_time() - began)
        return steps

    def share(deal, seat):
        players = [setup.rival] * setup.seats
        players[seat] = setup.player
        winners = play_match(setup.rules, players, f"{name} {seed} {deal}", timed_turn).winners
        return (seat in winners) / len(winners)

    for deal in range(deals or setup.deals):
        shares.append(fmean(share(deal, seat) for seat in range(setup.seats)))
    # The plays of one deal are not independent, so the interval is taken over deals.
    return (
        f"{setup.player} against {setup.rival} wins {fmean(shares):.1%} ± {margin(shares):.1%}"
        f" of {len(shares) * setup.seats} matches; {cpu(times)}"
    )


def speed(_name, rounds, seed):
    random, rates, turns, rounds = Random(seed), [], 0, rounds or 100_000
    for _ in range(10):
        began = process_time()
        turns += sum(random_round(random) for _ in range(rounds // 10))
        rates.append(rounds // 10 / (process_time() - began))
    return (
        f"{fmean(rates):.0f} ± {margin(rates, 2.26):.0f} random rounds a second"
        f" over {rounds}; {turns / rounds:.1f} turns a round"
    )


def random_round(random):
    """Deals and plays a 2-player basic round, and counts its turns."""
    cards = random.sample(list(CARD), 16)
    hands, palettes, rule = [sum(cards[:7]), sum(cards[7:14])], cards[14:], RULES[Colour.RED]
    seat, turns = int(palettes[0] > palettes[1]), 1
    while safe := safe_turns(hands[seat], palettes[seat], STRENGTH[palettes[1 - seat]], rule):
        play, discard = random.choice(safe)
        hands[seat] ^= play | discard
        palettes[seat] |= play
        seat, turns, rule = 1 - seat, turns + 1, RULE_OF.get(discard, rule)
    return turns


def review(_name, matches, seed):
    times, advice = [], []

    def reviewed_turn(player, match, history, seed):
        steps, began = turn_of(player, match, history, seed), process_time()
        advice.append(better_turn(view(match, match.position.turn), history, steps, seed))
        times.append(process_time() - began)
        return steps

    for number in range(matches or 2):
        for rules, seats in ((BASIC, 2), (ADVANCED, 2), (WITH_ACTIONS, 4)):
            play_match(rules, ["medium"] * seats, f"{seed} {number}", reviewed_turn)
    return f"advice on {fmean(map(bool, advice)):.0%} of medium's turns; {cpu(times)}"


def puzzles(_name, days, seed):
    times = []
    for day in range(days or 365):
        began = process_time()
        daily_puzzle(date(2027, 1, 1) + timedelta(seed + day))
        times.append(process_time() - began)
    return cpu(times)


def margin(samples, quantile=1.96):
    """Half the width of the mean's 95% interval; Wilson's bound when all were won or all lost."""
    if len(set(samples)) == 1:
        return quantile**2 / (len(samples) + quantile**2)
    return quantile * stdev(samples) / sqrt(len(samples))


def cpu(times):
    return f"CPU mean {fmean(times):.3f} s, worst {max(times):.3f} s in {len(times)} calls"


MEASURES = dict.fromkeys(CONTESTS, contest) | {"speed": speed, "review": review, "puzzles": puzzles}


def main():
    parser = argparse.ArgumentParser(description="Measure the computer players.")
    parser.add_argument("--measure", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument(
        "--size", type=int, help="deals, each played from every seat; or rounds, matches or days"
    )
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.measure:
        print(f"{name}: {MEASURES[name](name, options.size, options.seed)}", flush=True)


if __name__ == "__main__":
    main()
