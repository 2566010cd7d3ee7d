"""The search's integers give the same answers as the rules."""

from random import Random

import pytest

from games.red7 import Card, Colour, Rules, Verb
from games.red7.cards import points
from games.red7.computer.piles import RULES, leads, pile, safe_turns, scored, to_beat
from games.red7.lead import counting, leader
from games.red7.position import Phase
from tests.games.red7.computer.positions import long_round
from tests.games.red7.tables import draft


def test_the_lead_and_the_score_agree_with_the_rules():
    random = Random(1)
    for _ in range(600):
        cards = random.sample(list(Card), 49)
        sizes = [random.choice([0, 1, 2, 3, 4, 5, 8, 12]) for _ in range(random.randint(2, 4))]
        palettes = [frozenset(cards.pop() for _ in range(size)) for size in sizes]
        mine, *rivals = map(pile, palettes)
        led = [RULES[rule] for rule in Colour if leader(palettes, rule, frozenset()) == 0]
        assert leads(mine, to_beat(rivals)) == sum(led)
        for rule in Colour:
            counted = counting(palettes[0], rule)
            assert scored(mine, RULES[rule]) == (points(counted), len(counted))


def test_a_palette_of_every_card_fits():
    assert scored(pile(Card), RULES[Colour.GREEN]) == (84, 21)
    assert leads(pile(Card), to_beat([0])) == pile(Card)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_lists_the_same_safe_turns_as_the_rules(seats):
    random = Random(seats)
    for match, _ in (each for _ in range(4) for each in long_round(Rules(), seats, random)):
        at = match.position
        if at.phase is not Phase.START:
            continue
        expected = [
            tuple(
                pile(s.card for s in turn if s.verb is verb) for verb in (Verb.PLAY, Verb.DISCARD)
            )
            for turn in draft(match).safe_turns()
        ]
        rivals = to_beat(pile(at.palettes[seat]) for seat in at.still_in if seat != at.turn)
        hand, palette = pile(at.hands[at.turn]), pile(at.palettes[at.turn])
        assert sorted(safe_turns(hand, palette, rivals, RULES[at.rule])) == sorted(expected)
