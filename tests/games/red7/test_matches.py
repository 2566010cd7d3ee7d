import pytest

from games.red7 import IllegalDeal
from tests.games.red7.tables import deal, play, table

NINE_EVENS = "R2 O2 Y2 R4 O4 Y4 R6 O6 Y6"
NINE_MORE = "G2 B2 I2 G4 B4 I4 G6 B6 I6"


def after_scoring_18_cards(**rules):
    match = table(f"/ {NINE_EVENS}", "/ O1", "/ Y1", "/ G1", rule="G", turn=1, **rules)
    second = deal("/ R1", f"/ {NINE_MORE}", "/ Y1", "/ G1", rule="G", turn=2)
    return play(play(match, "pass, pass, pass").next_round(second), "pass, pass, pass")


def test_the_winner_scores_their_counting_cards_which_stay_out():
    match = play(table("/ V1", "/ R7 G4 B2", rule="G"), "pass")
    assert match.standing.scores == (0, 6)
    with pytest.raises(IllegalDeal, match="G4 is dealt after it was scored"):
        match.next_round(deal("/ G4", "/ R7"))


@pytest.mark.parametrize(("players", "target"), [(2, 40), (3, 35), (4, 30)])
def test_the_target_follows_the_number_of_players(players, target):
    assert table(*["/ R1", "/ R2", "/ R3", "/ R4"][:players]).target == target


@pytest.mark.parametrize(
    ("rules", "winners"),
    [({"target": 7}, [1]), ({"target": 8}, None), ({"target": 7, "ending": "deck"}, None)],
)
def test_reaching_the_target_exactly_is_enough(rules, winners):
    assert play(table("/ V1", "/ R7", **rules), "pass").winners == winners


def test_a_basic_match_is_one_round_without_points():
    match = play(table("/ V1", "/ R7", "/ V2", scoring="basic"), "pass, pass")
    assert (match.places, match.standing.scores) == ((2, 2, 1), (0, 0, 0))


@pytest.mark.parametrize("ending", ["standard", "deck"])
def test_short_cards_end_the_match_and_equal_scores_share_a_place(ending):
    assert after_scoring_18_cards(ending=ending, target=40).places == (1, 1, 3, 3)


def test_reshuffle_brings_back_all_cards_and_keeps_the_scores():
    match = after_scoring_18_cards(ending="reshuffle", target=40)
    assert match.next_round(deal("/ R2", "/ G2", "/ Y1", "/ G1")).standing.scores == (36, 36, 0, 0)


def test_whoever_resigns_places_last_whatever_their_score():
    match = play(table("/ V1", "/ R7"), "pass").next_round(deal("/ V1", "/ V2"))
    match = play(match, "resign 1")
    assert (match.standing.scores, match.places) == ((1, 7), (1, 2))


def test_a_resigned_seat_is_not_dealt_in():
    match = play(table("/ V1", "/ V2", "/ V3"), "resign 2, pass")
    assert match.next_round(deal("/ R1", "/ R2", "/")).position.out == {2}
    with pytest.raises(IllegalDeal, match="resigned"):
        match.next_round(deal("/ R1", "/ R2", "/ R3"))
