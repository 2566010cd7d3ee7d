"""The daily puzzle: an open-handed position with one winning first turn."""

from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from itertools import count

from games.red7.cards import Card
from games.red7.computer.options import cost
from games.red7.computer.solver import Duel, Solver
from games.red7.deal import Deal
from games.red7.match import Match
from games.red7.rules import Rules, Scoring
from games.red7.steps import Steps
from games.red7.turns import Draft
from games.red7.view import view

RULES = Rules(Scoring.BASIC)
HAND, PALETTE = 4, 3
FEWEST_CHOICES, MOST_CHOICES = 4, 8
TURNS_TO_WIN = 3


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Seat 0 moves, and wins in three turns by `solution`. Every other first turn loses."""

    rules: Rules
    deal: Deal
    solution: Steps


def daily_puzzle(day: date) -> Puzzle:
    deals = (_deal(f"{day.isoformat()} {attempt}") for attempt in count())
    return next(filter(None, map(_puzzle, deals)))


def _deal(seed: str) -> Deal:
    # A hash, because `random` does not promise the same shuffle in every version of Python.
    cards = sorted(Card, key=lambda card: sha256(f"{seed} {card}".encode()).digest())

    def piles(size: int) -> tuple[frozenset[Card], ...]:
        return tuple(frozenset(cards.pop() for _ in range(size)) for _seat in range(2))

    return Deal(piles(HAND), piles(PALETTE), rule=cards.pop().colour, turn=0)


def _puzzle(deal: Deal) -> Puzzle | None:
    match = Match.begin(RULES, deal)
    duel, solver = Duel.of(match), Solver()
    # As in a real round, the rival has just moved and so leads.
    if match.position.leader != 1 or not FEWEST_CHOICES <= len([*duel.turns()]) <= MOST_CHOICES:
        return None
    if solver.wins(duel, TURNS_TO_WIN - 1) or not solver.wins(duel, TURNS_TO_WIN):
        return None
    solution, *others = solver.winning_turns(duel, HAND)
    if others or cost(solution) == min(map(cost, Draft.of(view(match, 0)).safe_turns())):
        return None
    return Puzzle(RULES, deal, solution)
