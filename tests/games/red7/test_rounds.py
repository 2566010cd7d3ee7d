import pytest

from games.red7 import Card, Colour, IllegalStep, Reason
from games.red7.cards import names, parse_cards
from games.red7.lead import counting
from tests.games.red7.tables import legal, play, table


def refusal(match, text):
    with pytest.raises(IllegalStep) as refused:
        play(match, text)
    return refused.value.code


def test_cards_compare_by_number_then_colour():
    assert Card.R7 > Card.O7 > Card.V7 > Card.R6 > Card.V1


@pytest.mark.parametrize(
    ("rule", "palette", "counted"),
    [
        ("R", "V7 R6", "V7"),
        ("O", "R7 V2 I2", "I2 V2"),
        ("O", "R2 O2 V5 I5", "I5 V5"),
        ("Y", "R1 R2 V7 V1 O7", "V7 V1"),
        ("G", "R7 V2 B4", "B4 V2"),
        ("G", "R7", ""),
        ("B", "R1 R5 V2", "R5 V2"),
        ("I", "R7 R1 R2", "R2 R1"),
        ("I", "V4 R4 G5 R1 R2", "G5 R4"),
        ("I", "V7 R1", "V7"),
        ("V", "R4 V3 G1", "V3 G1"),
    ],
)
def test_counting_cards(rule, palette, counted):
    assert names(counting(frozenset(parse_cards(palette)), Colour(rule))) == counted


def test_a_tie_goes_to_the_highest_counting_card_not_the_highest_card():
    assert table("/ R7 V2", "/ I2", rule="G").position.leader == 1


def test_nobody_leads_without_a_counting_card():
    assert table("/ R7", "/ O5", rule="G").position.leader is None


def test_the_seat_after_the_leader_moves_first():
    assert table("/ V1", "/ V2", "/ V3", turn=None).position.turn == 0


def test_a_play_that_does_not_lead_goes_out_and_turns_skip_that_seat():
    match = play(table("V1 / V2", "R6 / V3", "R7 / V4"), "play V1, end, play R6, end, play R7, end")
    assert (match.position.out, match.position.turn) == ({0}, 1)


def test_a_pass_goes_out_even_when_leading():
    assert play(table("V1 / R7", "/ V2"), "pass").position.winner == 1


def test_a_discard_must_lead_under_its_colour():
    match = table("G1 R1 / V2", "/ R7")
    assert legal(match) == ["discard G1", "pass", "play G1", "play R1"]
    assert refusal(match, "discard R1") is Reason.WOULD_NOT_LEAD


@pytest.mark.parametrize(
    ("scoring", "turn", "hand"),
    [
        ("advanced", "discard G2", "O6 V1"),
        ("advanced", "play V1, discard G2", ""),
        ("basic", "discard G2", "V1"),
    ],
)
def test_a_discard_above_the_palette_size_draws_in_advanced_play(scoring, turn, hand):
    match = play(table("G2 V1 / V2", "/ R7", deck="O6", scoring=scoring), turn)
    assert names(match.position.hands[0]) == hand


@pytest.mark.parametrize(
    ("turn", "code"),
    [
        ("end", Reason.NOTHING_PLAYED),
        ("play R1", Reason.NOT_IN_HAND),
        ("play R7, play V1", Reason.ALREADY_PLAYED),
        ("play V1, take R6", Reason.NO_SUCH_ACTION),
        ("pass, pass", Reason.ROUND_OVER),
        ("resign 2", Reason.NOT_IN_MATCH),
    ],
)
def test_an_illegal_step_has_a_code(turn, code):
    assert refusal(table("R7 V1 / V2", "/ R6"), turn) is code


def test_a_3_draws():
    match = play(table("R3 / V2", "/ R7", deck="G1", actions="on"), "play R3")
    assert legal(match) == ["discard G1", "end"]


def test_a_5_owes_another_card():
    match = play(table("R5 O2 / V2", "/ V4", actions="on"), "play R5")
    assert refusal(match, "end") is Reason.PLAY_OWED
    assert refusal(match, "resign 1") is Reason.ACTION_OWED


def test_a_5_with_only_unplayable_cards_left_ends_the_turn_as_it_stands():
    assert legal(play(table("R5 R1 / V2", "/ R7", actions="on"), "play R5")) == ["end"]


@pytest.mark.parametrize(
    ("actions", "takes"),
    [
        ("v1.1", ["take O2", "take O4", "take Y2", "take Y4", "take Y6"]),
        ("booklet", ["take Y2", "take Y4", "take Y6"]),
    ],
)
def test_whose_palette_a_1_takes_from(actions, takes):
    match = table("V1 / R7 V5", "/ O2 O4", "/ Y2 Y4 Y6", "/ G2", actions=actions)
    assert legal(play(match, "play V1")) == takes


@pytest.mark.parametrize(
    ("actions", "sheds"),
    [
        ("v1.1", ["canvas R2"]),
        ("booklet", ["canvas R2", "deck O7", "deck R2"]),
        ("v1.3", ["canvas R2", "deck R2"]),
    ],
)
def test_where_a_7_sheds(actions, sheds):
    assert legal(play(table("O7 / R2", "/ R6", actions=actions), "play O7")) == sheds


def test_in_v1_3_a_shed_need_not_lead_if_a_discard_then_does():
    match = play(table("O7 R1 / G3", "/ R6", actions="v1.3"), "play O7, canvas G3")
    assert legal(match) == ["discard R1"]


@pytest.mark.parametrize(
    ("actions", "plays"),
    [("v1.1", ["play V1", "play V7"]), ("booklet", ["play V7"]), ("v1.3", [])],
)
def test_which_losing_action_cards_may_be_played(actions, plays):
    match = table("V1 V7 / I5", "/ R7 O7 R2 O2 R1", actions=actions)
    assert legal(match) == ["pass", *plays]
