"""Packs tables into few rounds, with nobody twice in a round."""

from random import Random

from games.leagues.pairing.tables import Table

# Moves spent on trying to save one more round.
MOVES = 12_000


def into_rounds(tables: list[Table], players: int) -> list[list[Table]]:
    """Tables that are already listed round by round need no more rounds than that."""
    # As bit masks, two tables clash exactly when they have a bit in common.
    by_mask = {sum(1 << player for player in table): table for table in tables}
    rounds = _first_fit(list(by_mask))
    fewest = -(-len(tables) // (players // len(tables[0])))
    random = Random(0)
    while len(rounds) > fewest and (fewer := _without_one(rounds, random)):
        rounds = fewer
    rounds.sort(key=len, reverse=True)
    return [sorted(by_mask[mask] for mask in masks) for masks in rounds]


def _first_fit(masks: list[int]) -> list[list[int]]:
    rounds = []
    while masks:
        busy, taken, left = 0, [], []
        for mask in masks:
            if mask & busy:
                left.append(mask)
            else:
                taken.append(mask)
                busy |= mask
        rounds.append(taken)
        masks = left
    return rounds


def _without_one(before: list[list[int]], random: Random) -> list[list[int]] | None:
    """Tabu search: a homeless table moves in where it clashes least, and evicts the clashes."""
    homeless, *rounds = sorted(map(list, before), key=len)
    busy = [sum(masks) for masks in rounds]
    barred_until = {mask: [0] * len(rounds) for masks in before for mask in masks}
    for move in range(MOVES):
        if not homeless:
            return rounds
        mask = homeless.pop(random.randrange(len(homeless)))
        clashes = [
            (mask & taken).bit_count() if until <= move else mask.bit_count() + 1
            for taken, until in zip(busy, barred_until[mask], strict=True)
        ]
        least = min(clashes)
        # Evicting several tables for one is a step back, to be taken only now and then.
        if least > 1 and random.random() > 0.02:
            homeless.append(mask)
            continue
        index = random.choice([index for index, count in enumerate(clashes) if count == least])
        for other in [other for other in rounds[index] if other & mask]:
            rounds[index].remove(other)
            homeless.append(other)
            barred_until[other][index] = move + random.randrange(2, 10)
        rounds[index].append(mask)
        busy[index] = sum(rounds[index])
    return None
