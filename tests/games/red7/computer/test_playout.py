"""A turn in a playout is one that the rules allow, and has the same effect."""

from random import Random

import pytest

from games.red7 import Actions, Outlook, Rules, Scoring
from games.red7.computer.habits import builder, thrifty
from games.red7.computer.piles import RULES, pile
from games.red7.computer.playout import Playout
from games.red7.position import Phase, advance
from games.red7.referee import legal_steps
from tests.games.red7.computer.positions import long_round
from tests.games.red7.tables import draft


def table_of(at, habit=builder):
    return Playout(
        at.rules,
        [pile(hand) for hand in at.hands],
        [0 if seat in at.out else pile(cards) for seat, cards in enumerate(at.palettes)],
        [pile([card]) for card in reversed(at.deck)],
        RULES[at.rule],
        at.still_in,
        [habit] * len(at.hands),
    )


def can_reach(at, table):
    """Whether the rules have a turn from this position that leaves this table."""
    for step in legal_steps(at):
        after = advance(at, step)
        if step.verb.closes_turn:
            if table_of(after) == table:
                return True
        elif can_reach(after, table):
            return True
    return False


@pytest.mark.parametrize("actions", Actions)
@pytest.mark.parametrize("scoring", Scoring)
def test_a_playout_keeps_to_the_rules(scoring, actions):
    random = Random(f"{scoring} {actions}")
    for seats in (2, 3, 4):
        for match, _ in long_round(Rules(scoring, actions), seats, random):
            at = match.position
            if at.phase is not Phase.START:
                continue
            table = table_of(at, random.choice([builder, thrifty]))
            take_turn = table.plain_turn if actions is Actions.OFF else table.action_turn
            if take_turn(at.turn):
                assert can_reach(at, table)
            elif sum(card.number == 5 for card in at.hands[at.turn]) < 2:
                assert draft(match).outlook is not Outlook.SAFE
