"""The rulebook's worked examples, and its tables."""

from collections import Counter
from dataclasses import replace

import pytest

from games.core.game import Result
from games.words import Bid, Contract, Phase, Play, Score, Square, Suit
from games.words.contract import trick_winners
from games.words.history import tricks
from tests.games.words.tables import (
    BOX,
    EXAMPLE,
    EXAMPLE_CALLS,
    EXAMPLE_WORDS,
    after,
    begin,
    choices,
    example,
    next_deal,
    position,
    settled,
    skipped_out,
    typed,
)


def scoring(match, *scores):
    """At the end of a deal whose turns scored those."""
    order = match.table.contract.order
    plays = tuple(Play(seat, score=Score(n)) for seat, n in zip(order, scores, strict=True))
    return replace(match, table=replace(match.table, plays=plays))


def test_fouet_on_the_centre_with_two_trumps_scores_42():
    rack = position("FC OH UD EC TS AH", trump=Suit.CLUBS)
    (placed,) = choices(rack, "H8 across FOUET")
    assert placed.score == Score(letters=15, squares=7, trumps=20)
    assert placed.score.total == 42


@pytest.mark.parametrize(("text", "score"), [("H8 across VUES", 2), ("F8 across BEVUES", 17)])
def test_a_lengthened_word_counts_whole_only_if_its_meaning_changes(text, score):
    (placed,) = choices(position("BC EC EC SC AH", "H8 across VU"), text)
    assert placed.score.total == score


@pytest.mark.parametrize(("bid", "won", "points"), [(4, 4, 5), (4, 3, -5), (5, 5, 15), (5, 4, -5)])
def test_the_examples_of_contracts(bid, won, points):
    assert Contract(Bid(bid, None), 0, 4).points(won) == points


def test_the_table_of_points():
    made = [Contract(Bid(bid, None), 0, 4).points(bid) for bid in range(3, 8)]
    short = [Contract(Bid(7, None), 0, 4).points(7 - short) for short in range(1, 8)]
    assert made == [1, 5, 15, 30, 50]
    assert short == [-5, -10, -20, -35, -55, -80, -110]
    assert Contract(Bid(3, None), 0, 4).points(7) == 1 + 4


def test_the_example_auction_needs_one_more_pass_than_the_book_prints():
    match = after(begin(4, *EXAMPLE), *EXAMPLE_CALLS[:-1])
    assert (match.phase, match.turn) == (Phase.AUCTION, 0)
    match = match.then("pass")
    assert match.table.contract == Contract(Bid(5, Suit.SPADES), 1, 4)
    assert (match.phase, match.turn) == (Phase.PLAY, 0)


def test_the_example_deal_is_won_five_to_two():
    match = example(8)
    view = match.view(None)
    assert [play.score for play in view.plays] == [
        Score(12, 7, 10),
        Score(13, 3, 20),
        Score(13, 4, 20),
        Score(20, 4, 0),
        Score(8, 4, 0),
        Score(24, 5, 10),
        Score(8, 0, 10),
        Score(9, 3, 20),
    ]
    assert [turn.score for turn in match.history[-8:]] == [29, 36, 37, 24, 12, 39, 18, 32]
    winners = trick_winners([play.score.total for play in view.plays])
    assert [view.plays[turn].seat for turn in winners] == [1, 2, 2, 3, 1, 1, 3]
    assert view.tricks == (5, 2)
    assert match.result == Result((1, 3), 15, "5S 5-2")
    assert match.scores == (0, 15, 0, 15)


@pytest.mark.parametrize("turn", range(8))
def test_the_dictionary_allows_each_word_of_the_example_as_a_whole_word(turn):
    step = EXAMPLE_WORDS[turn]
    assert step in [way.step for way in typed(example(turn), " ".join(step.split()[1:4]))]


def test_equal_scores_give_the_defenders_four_tricks():
    assert trick_winners([9] * 8) == list(range(7))
    assert tricks([Play(0, score=Score(9))] * 8) == (3, 4)


def test_a_double_in_the_third_deal_multiplies_extra_tricks_by_four():
    match = begin(4)
    for _ in range(2):
        match = next_deal(skipped_out(settled(match, "bid 3C")))
    match = scoring(settled(match, "bid 4H", "double"), 1, 9, 1, 9, 1, 9, 1, 0)
    assert match.result == Result((0, 2), 28, "4H doubled 6-1")
    assert match.scores == (30, 0, 30, 0)


def test_the_letter_values():
    groups = {1: "ES", 2: "AIRT", 3: "LMNOU", 4: "CP", 5: "BDH", 6: "FGV", 8: "J"}
    groups |= {10: "QXZ", 12: "KY", 14: "W"}
    assert BOX.values == {letter: value for value, group in groups.items() for letter in group}


def test_the_box_has_27_tiles_of_each_suit_and_a_7_in_the_centre():
    assert Counter(tile.suit for tile in BOX.tiles) == dict.fromkeys(Suit, 27)
    assert sum(tile.letter in "AEIOU" for tile in BOX.tiles) == 44
    assert (str(BOX.centre), BOX.bonuses[BOX.centre]) == ("H8", 7)
    assert Counter(BOX.bonuses.values()) == {7: 1, 2: 4, 3: 8, 4: 8, 5: 12, 6: 4}
    assert BOX.bonuses == {Square(s.column, 14 - s.row): n for s, n in BOX.bonuses.items()}
