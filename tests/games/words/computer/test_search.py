from contextlib import suppress
from itertools import product

import pytest

from games.words import DICTIONARY, Direction, IllegalStep, Square, Suit
from games.words.computer.play import highest
from games.words.computer.search import search
from games.words.placements import ways
from tests.games.words.tables import best_word, example, holding, position, small_dictionary

WORDS = ["AS", "AU", "EU", "SA", "SU", "US", "VA", "VU", "VUE", "VUES", "VASE", "BEVUES", "SAUVE"]
BOARD = ("H8 across VU", "H8 down VASE", "M15 across VUE")


@pytest.mark.parametrize("board", [(), BOARD], ids=["first word", "later word"])
@pytest.mark.parametrize("one_colour", [False, True])
def test_the_search_finds_just_what_the_rules_allow_with_their_scores(tmp_path, board, one_colour):
    words = small_dictionary(tmp_path, *WORDS)
    here = position("AC BH EH ES SS SD UC VS", *board, trump=Suit.SPADES, one_colour=one_colour)
    allowed, found = {}, {}
    for row, column, direction, word in product(range(15), range(15), Direction, WORDS):
        spot = Square(row, column), direction, word
        with suppress(IllegalStep):
            allowed[spot] = ways(here, *spot, words)[0].score.total
    for each in sorted(search(here, words.nodes, 10**6, 9)):
        found[each.square, each.direction, each.letters] = each.most
    assert found == allowed
    assert len(allowed) > 10


def test_the_search_stops_when_its_work_is_done():
    here = position("AC EC IC SC RC TC NC LC OC UC ED SD", *BOARD)
    assert 0 < len(search(here, DICTIONARY.nodes, 500, 12)) <= 500


def test_the_best_word_is_not_fooled_by_a_plural():
    here = position("SC LC", "B2 across WAGON")
    assert max(search(here, DICTIONARY.nodes, 1000, 2)).letters == "WAGONS"
    assert not highest(here, 1000).word.extends


def test_the_best_word_counts_the_bonus_for_the_last_tile():
    assert best_word(holding(example(7), 3, "ES").view(3)).score.all_tiles == 10


def test_there_may_be_no_word():
    assert best_word(holding(example(), 0, "KC QC").view(0)) is None
