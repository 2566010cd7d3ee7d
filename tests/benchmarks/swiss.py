"""How long a Swiss round of 1,000 players takes to pair: python -m tests.benchmarks.swiss"""

from tests.games.leagues.pairing.seasons import swiss_season

PLAYERS, ROUNDS = 1_000, 20


def main():
    for size in (2, 3, 4):
        rounds = list(swiss_season(PLAYERS, size, ROUNDS))
        gaps = [gap for each in rounds for gap in each.gaps]
        print(
            f"tables of {size}, {ROUNDS} rounds: slowest {max(r.seconds for r in rounds):.2f} s "
            f"of CPU time, last {rounds[-1].seconds:.2f} s, "
            f"{sum(r.repeats for r in rounds)} repeats, "
            f"mean gap at a table {sum(gaps) / len(gaps):.3f} wins"
        )


if __name__ == "__main__":
    main()
