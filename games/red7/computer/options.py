"""The turns that a computer player picks from. They come from the rules, so they are legal."""

from collections import deque

from games.red7.position import Position
from games.red7.referee import legal_steps
from games.red7.steps import PASS, Steps
from games.red7.turns import Draft

# Only a hand full of 5s, or a set position with huge piles, has more ways to go than this.
MOST_DRAFTS = 600


def options(start: Draft) -> list[Draft]:
    """The ready drafts that may stay in or, failing that, spoil. Shortest first."""
    found: list[Draft] = []
    reached: set[Position] = set()
    waiting = deque([start])
    while waiting and len(reached) < MOST_DRAFTS:
        for draft in waiting.popleft().choices():
            if draft.position not in reached:
                reached.add(draft.position)
                (found if draft.ready else waiting).append(draft)
    if waiting and all(draft.outlook < start.outlook for draft in found):
        draft = start
        while not draft.ready:
            draft = max(draft.choices(), key=lambda choice: choice.outlook)
        found.append(draft)
    return found


def giving_up(draft: Draft) -> Draft:
    """Passes; in the middle of a turn, does what is owed and ends it."""
    while not draft.ready:
        steps = list(legal_steps(draft.position))
        draft = draft.then(PASS if PASS in steps else min(steps, key=lambda step: step.card or 0))
    return draft


def cost(steps: Steps) -> tuple[int, int]:
    """What the thrifty player keeps low: the number of cards, then their places in the order."""
    cards = [step.card for step in steps if step.card]
    return len(cards), sum(cards)
