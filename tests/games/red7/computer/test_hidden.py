from random import Random

import pytest

from games.red7 import Actions, Card, Rules, view
from games.red7.computer.hidden import Hidden
from games.red7.computer.piles import pile
from tests.games.red7.computer.positions import long_round
from tests.games.red7.tables import play_through, steps, table


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_guess_fits_all_that_the_mover_knows(seats):
    random, drawn_again = Random(seats), 0
    rounds = (long_round(Rules(actions=Actions.V1_3), seats, random) for _ in range(12 // seats))
    for match, history in (each for played in rounds for each in played):
        at = match.position
        seen = view(match, at.turn)
        hands, deck = Hidden(seen, history).deal(random)
        for seat in set(at.still_in) - {at.turn}:
            assert hands[seat].bit_count() == len(at.hands[seat])
            assert hands[seat] & ~pile(seen.unseen) == pile(at.hands[seat] & at.shown)
            drawn_again += len(at.hands[seat] & at.shown)
        assert len(deck) == len(at.deck)
        assert deck[::-1][: len(seen.deck_top)] == [pile([card]) for card in seen.deck_top]
        assert sum(hands + deck).bit_count() == sum(map(int.bit_count, hands + deck))
    assert drawn_again


def test_a_rival_who_spent_two_cards_seldom_holds_one_that_would_have_done():
    dealt = table("R1 / R6", "V1 V2 O4 Y4 B4 / B1", turn=1, scoring="basic")
    match, history = play_through(dealt, steps("play V2, discard B4"))
    hidden, random = Hidden(view(match, 0), history), Random(0)
    hands = [hidden.deal(random)[0][1] for _ in range(1000)]

    def times_dealt(card):
        return sum(bool(hand & pile([card])) for hand in hands)

    assert 0 < times_dealt(Card.R7) < times_dealt(Card.R5) / 3
