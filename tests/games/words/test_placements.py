import pytest

from games.words import Reason, Score, Suit, parse_step, placements
from games.words.placements import MOST_CHOICES
from tests.games.words.tables import (
    begin,
    choices,
    example,
    holding,
    position,
    refused,
    spot,
    typed,
)

RACK = "AC BC EC EH LH RD SS TS UD"


@pytest.mark.parametrize(
    ("text", "reason", "detail"),
    [
        ("H8 down V-A", Reason.NOT_LETTERS, ""),
        ("H9 down A", Reason.TOO_SHORT, ""),
        ("M9 across TABLE", Reason.OFF_BOARD, ""),
        ("H12 down TABLE", Reason.OFF_BOARD, ""),
        ("A0 down TABLE", Reason.OFF_BOARD, ""),
        ("H7 down TABLE", Reason.CLASH, "H8"),
        ("J8 across ES", Reason.RUN_LONGER, "VUES"),
        ("F8 across BE", Reason.RUN_LONGER, "BEVU"),
        ("H8 across VU", Reason.NO_NEW_TILE, ""),
        ("A1 across TABLE", Reason.NOT_TOUCHING, ""),
        ("J9 across TABLE", Reason.NOT_TOUCHING, ""),
        ("H8 down VOIE", Reason.NOT_ON_RACK, "O I"),
        ("H8 down VASES", Reason.NOT_ON_RACK, "S"),
        ("H8 down VLUB", Reason.UNKNOWN_WORD, "VLUB"),
        ("J8 down BAL", Reason.BAD_CROSSING, "VUB"),
        ("I9 across BAL", Reason.BAD_CROSSING, "UB"),
    ],
)
def test_a_word_is_refused_with_its_cause(text, reason, detail):
    with refused(reason, detail):
        choices(position(RACK, "H8 across VU"), text)


@pytest.mark.parametrize(
    ("step", "reason", "detail"),
    [
        ("word H8 down VAL C", Reason.SUITS_MISCOUNTED, ""),
        ("word H8 down VAL CS", Reason.NOT_ON_RACK, "LS"),
        ("word H8 down VAL CH", Reason.MIXED_COLOURS, ""),
        ("word H8 down VAS CS extends", Reason.NOTHING_TO_EXTEND, ""),
    ],
)
def test_a_step_is_refused_with_its_cause(step, reason, detail):
    with refused(reason, detail):
        position(RACK, "H8 across VU", one_colour=True).place(parse_step(step))


def test_only_the_mover_may_try_a_word_and_only_during_play():
    word = spot("H8 across PAON")
    for seat in (1, None):
        with refused(Reason.NOT_YOUR_TURN):
            placements(example().view(seat), *word)
    with refused(Reason.STILL_BIDDING):
        placements(begin(2).view(0), *word)
    with refused(Reason.ROUND_OVER):
        placements(example(8).view(0), *word)


def test_the_first_word_covers_the_centre():
    assert choices(position(RACK), "H4 down TABLE")[0].score.squares == 7
    with refused(Reason.OFF_CENTRE, "H8"):
        choices(position(RACK), "H3 down TABLE")


def test_the_first_word_has_at_most_nine_letters():
    rack = position(f"{RACK} RH SD")
    assert choices(rack, "A8 across BALUSTRES")
    with refused(Reason.FIRST_TOO_LONG):
        choices(rack, "A8 across BALUSTRERS")


def test_case_accents_and_ligatures_are_ignored():
    match = holding(example(), 0, "OC EC EC UC VC AC")
    assert typed(match, "H8 across Œuvé")[0].step == "word H8 across OEUVE CCCCC"


def test_a_word_may_lie_alongside_another_and_only_it_scores():
    placed = choices(position(RACK, "H8 across VU"), "H9 across AS")[0]
    assert placed.score == Score(letters=3, squares=2)


def test_a_lone_tile_scores_the_word_that_is_named():
    board = position("SS AC", "H8 across VU", "J9 down OL")
    assert choices(board, "H8 across VUS")[0].score.total == 1
    assert choices(board, "J8 down SOL")[0].score.total == 7


def test_squares_and_trumps_count_only_under_new_tiles():
    board = position("AC SH EH", "H8 across VU", trump=Suit.CLUBS)
    assert choices(board, "H8 down VAS")[0].score == Score(letters=9, trumps=10)


@pytest.mark.parametrize(
    ("old", "text", "extends"),
    [
        ("TABLE", "H8 across TABLES", True),
        ("VERT", "H8 across VERTE", True),
        ("BRULE", "H8 across BRULERA", True),
        ("IL", "H8 across ILS", True),
        ("TABLE", "H8 across TABLEAU", False),
        ("LU", "F8 across RELU", False),
        ("AS", "H8 down AS", False),
    ],
)
def test_only_another_form_of_the_same_headword_is_an_extension(old, text, extends):
    assert choices(position(RACK, f"H8 across {old}"), text)[0].word.extends is extends


def test_the_choices_of_suits_come_best_first():
    found = choices(position(RACK, trump=Suit.HEARTS), "H8 across ET")
    assert [(way.step, way.score.total) for way in found] == [
        ("word H8 across ET HS", 20),
        ("word H8 across ET CS", 10),
    ]


def test_many_choices_of_suits_are_cut_to_a_few_that_keep_every_score():
    rack = position("EC ED EH ES TC TD TS SC SS SH AC", trump=Suit.SPADES)
    found = choices(rack, "H8 across TETES")
    assert len({way.step for way in found}) == MOST_CHOICES
    assert {way.score.trumps for way in found} == {0, 10, 20, 30}


def test_under_the_colour_restriction_either_colour_may_be_chosen_but_not_both():
    rack = position("EC EH TS TD AC LH", one_colour=True)
    assert {way.step[-2:] for way in choices(rack, "H8 across ET")} == {"CS", "HD"}
    with refused(Reason.MIXED_COLOURS):
        choices(rack, "H8 across LA")


def test_the_colour_restriction_does_not_bind_old_tiles():
    rack = position("AH SD EC", "H8 across VU", one_colour=True)
    assert choices(rack, "H8 down VAS")[0].step == "word H8 down VAS HD"
