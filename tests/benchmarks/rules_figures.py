"""How simple players fare under the rules: python -m tests.benchmarks.rules_figures"""

from collections import Counter
from random import Random

from games.red7 import Match, Rules, Scoring
from games.red7.steps import PASS
from tests.games.red7.tables import first_deal, random_turn, thrifty_turn

ROUNDS, MATCHES = 10_000, 1_000
BASIC = Rules(Scoring.BASIC)


def play(rules, players, random):
    """Gives the finished match, its turns, and the seat that led at the first deal."""
    match = Match.begin(rules, first_deal(len(players), random))
    first_leader, turns = match.position.leader, []
    while not match.over:
        if match.position.turn is None:
            match = match.next_round(match.next_standing.shuffle(random))
        turns.append(players[match.position.turn](match, random))
        for step in turns[-1]:
            match = match.apply(step)
    return match, turns, first_leader


def main():
    random = Random(7)
    for size in (2, 4):
        wins, turns = Counter(), 0
        for _ in range(ROUNDS):
            match, played, first_leader = play(BASIC, [random_turn] * size, random)
            wins[(match.winners[0] - first_leader) % size] += 1
            turns += len(played)
        shares = ", ".join(f"{wins[seat] / ROUNDS:.1%}" for seat in range(size))
        print(f"random, basic, {size} players: {turns / ROUNDS:.1f} turns a round; wins {shares}")

    duel = [thrifty_turn, random_turn]
    won = sum(play(BASIC, duel, random)[0].winners == [0] for _ in range(ROUNDS))
    print(f"thrifty beats random in {won / ROUNDS:.1%} of basic rounds")

    for size in (2, 3, 4):
        games = [play(Rules(), [thrifty_turn] * size, random) for _ in range(MATCHES)]
        turns = [turn for _, played, _ in games for turn in played]
        print(
            f"thrifty, advanced, {size} players: "
            f"{sum(match.round for match, _, _ in games) / MATCHES:.1f} rounds, "
            f"{len(turns) / MATCHES:.0f} turns, {turns.count((PASS,)) / len(turns):.1%} hopeless, "
            f"{sum(not match.target_reached for match, _, _ in games) / MATCHES:.1%} end short"
        )


if __name__ == "__main__":
    main()
