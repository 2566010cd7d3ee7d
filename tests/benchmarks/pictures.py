"""What a picture costs: python -m tests.benchmarks.pictures"""

import os
import time
from random import Random
from statistics import median, quantiles

import django


def measure(label, pictures, draw):
    times, sizes = [], []
    for picture in pictures:
        # Processor time, so that other work on the machine does not count.
        began = time.thread_time()
        sizes.append(len(draw(picture)) / 1000)
        times.append((time.thread_time() - began) * 1000)
    print(
        f"{label:<28}{len(times):>5} pictures   median {median(times):4.1f} ms"
        f"   99% {quantiles(times, n=100, method='inclusive')[-1]:4.1f} ms"
        f"   worst {max(times):4.1f} ms   median {median(sizes):.0f} kB   most {max(sizes):.0f} kB"
    )


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from bot.red7.pictures import draw
    from bot.words import picture
    from tests.bot.ui.pictures.scenes import NAMES, gallery, whole_match
    from tests.games.words.tables import wander

    def matches(players, seeds):
        """Each match brings names that have not been drawn before."""
        for seed in seeds:
            yield from whole_match(players, seed, [f"{name} {players}{seed}" for name in NAMES])

    measure("first match of a process", matches(4, [0]), draw)
    measure("two players", matches(2, range(1, 11)), draw)
    measure("four players", matches(4, range(1, 11)), draw)
    measure("extreme cases, first time", gallery().values(), draw)
    measure("extreme cases, again", gallery().values(), draw)
    boards = [m.view(m.turn) for seed in range(9) for m, _ in wander(2 + seed % 3, Random(seed))]
    measure("Red Seven", boards, lambda view: picture.draw(view, f"deal {view.round} of 3", None))


if __name__ == "__main__":
    main()
