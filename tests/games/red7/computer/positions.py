"""Positions met in random play, with the public history that led to each."""

from games.red7 import Match
from tests.games.red7.tables import draft, first_deal, play_through, wander


def positions(rules, seats, random):
    """Every position with a mover in one match of random legal steps, mid-turn ones included."""
    for match, record in wander(rules, seats, random):
        steps = record.rounds[-1].steps
        if not steps:
            dealt = match
        if match.position.turn is not None:
            yield play_through(dealt, steps)


def long_round(rules, seats, random):
    """Every position with a mover in one round in which each player stays in while they can."""
    match = dealt = Match.begin(rules, first_deal(seats, random))
    steps, history = [], []
    while match.position.turn is not None:
        yield match, history
        choices = [choice.steps[0] for choice in draft(match).choices()]
        steps.append(random.choice(choices or match.legal_steps))
        match, history = play_through(dealt, steps)
