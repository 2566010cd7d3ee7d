"""Measures Red Seven's computer players: python -m tests.benchmarks.words_computer --help"""

import argparse
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean
from time import process_time

from games.core.game import Level
from games.words import DICTIONARY, WORDS, Phase
from games.words.computer.play import WORK, highest
from games.words.contract import team
from tests.benchmarks.computer_players import cpu, margin
from tests.games.words.tables import BOX, begin, holding, settled

# The player, the rival, the seats, and the shuffles, each of which is played from every side.
CONTESTS = {
    "medium-easy": ("medium", "easy", 2, 20),
    "hard-medium": ("hard", "medium", 2, 30),
    "hard-greedy": ("hard", "greedy", 2, 15),
    "three": ("hard", "medium", 3, 12),
    "four": ("hard", "medium", 4, 15),
    "all-medium": ("medium", "medium", 4, 30),
    "all-hard": ("hard", "hard", 4, 20),
}
# Common letters make the most words, and so the longest search.
RICHEST_RACK = "AC AD EC ED EH IC IS OH UC SC SD RD RH TS NC LS CD MC"


def step_of(player, view, seed):
    """`greedy` bids like `hard` and always places the highest word."""
    if player == "greedy" and view.phase is Phase.PLAY:
        best = highest(view.position(), WORK)
        return best.step if best else "skip"
    return WORDS.choose(view, [], Level("hard" if player == "greedy" else player), seed)[0]


def play_match(players, seed, times):
    """Each deal as it ended. A seed fixes the shuffles, whoever sits where."""
    shuffles, seeds = Random(seed), Random(f"{seed} turns")
    match = WORDS.begin(BOX, WORDS.shuffle(BOX, len(players), shuffles))
    while True:
        while (seat := match.turn) is not None:
            began = process_time()
            step = step_of(players[seat], match.view(seat), seeds.getrandbits(32))
            times.setdefault(players[seat], []).append(process_time() - began)
            match = match.then(step)
        yield match
        if match.places:
            return
        match = match.next_round(match.shuffle(shuffles))


def contest(name, size, seed):
    player, rival, seats, shuffles = CONTESTS[name]
    sides = sorted({team(seat, seats) for seat in range(seats)})[: 1 if player == rival else None]
    shares, made, times = [], {player: [], rival: []}, {}
    for shuffle in range(size or shuffles):
        won = []
        for side in sides:
            players = [player if seat in side else rival for seat in range(seats)]
            for match in play_match(players, f"{name} {seed} {shuffle}", times):
                contract = match.table.contract
                made[players[contract.declarer]].append(contract.declarer in match.result.winners)
            won.append((match.places[side[0]] == 1) * len(side) / match.places.count(1))
        shares.append(fmean(won))
    # The plays of one shuffle are not independent, so the interval is taken over shuffles.
    return "; ".join(
        [
            f"{player} against {rival} at {seats} seats wins {fmean(shares):.1%}"
            f" ± {margin(shares):.1%} of {len(shares) * len(sides)} matches",
            *(f"{who} makes {proportion(each)} contracts" for who, each in made.items() if each),
            f"{player}: {cpu(times[player])}",
        ]
    )


def proportion(outcomes):
    """With Wilson's 95% interval."""
    count, share, z = len(outcomes), fmean(outcomes), 1.96
    half = z * sqrt(count * share * (1 - share) + z**2 / 4)
    low, high = ((count * share + z**2 / 2 + side * half) / (count + z**2) for side in (-1, 1))
    return f"{share:.0%} ({low:.0%} to {high:.0%}) of {count}"


def slowest(_name, size, seed):
    """The richest rack of 18, on the boards that one, two and three deals leave, in each turn."""
    times = []
    for number in range(size or 3):
        for ended in play_match(["greedy"] * 4, f"slowest {seed} {number}", {}):
            match = settled(begin(2), "bid 4C")
            match = replace(match, table=replace(match.table, board=ended.table.board))
            while (seat := match.turn) is not None:
                began = process_time()
                step_of("hard", holding(match, seat, RICHEST_RACK).view(seat), seed)
                times.append(process_time() - began)
                match = match.then("skip")
    return cpu(times)


MEASURES = dict.fromkeys(CONTESTS, contest) | {"slowest": slowest}


def main():
    parser = argparse.ArgumentParser(description="Measure Red Seven's computer players.")
    parser.add_argument("--measure", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--size", type=int, help="shuffles, each played from every side")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    assert DICTIONARY.nodes  # loaded now, so that no turn pays for it
    for name in options.measure:
        print(f"{name}: {MEASURES[name](name, options.size, options.seed)}", flush=True)


if __name__ == "__main__":
    main()
