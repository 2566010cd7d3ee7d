import pytest

from games.red7 import IllegalStep, Outlook, Reason
from tests.games.red7.tables import draft, play, table

HOPELESS = "/ R7 O7 Y7 R6 R4 R2 O1 Y1 G1"


def offered(turn):
    return {str(choice.steps[-1]): choice.outlook for choice in turn.choices()}


def test_lists_the_whole_turns_that_stay_in():
    turns = draft(table("R7 G1 / V2", "/ R5")).safe_turns()
    assert sorted(", ".join(map(str, turn)) for turn in turns) == [
        "discard G1",
        "play R7, discard G1",
        "play R7, end",
    ]


def test_no_chance_when_nothing_leads():
    assert draft(table("R5 G2 / V2", HOPELESS)).outlook is Outlook.OUT


@pytest.mark.parametrize("deck", ["G1", "R1"])
def test_a_3_is_a_gamble_whatever_the_deck_really_holds(deck):
    match = table("R3 / V2", "/ R7", deck=deck, actions="on")
    assert offered(draft(match)) == {"play R3": Outlook.GAMBLE}


def test_a_3_is_no_chance_if_no_colour_would_lead_or_the_deck_is_empty():
    assert draft(table("R3 / V2", HOPELESS, deck="G2", actions="on")).outlook is Outlook.OUT
    assert draft(table("R3 / V2", "/ R7", actions="on")).outlook is Outlook.OUT


@pytest.mark.parametrize(("shed", "outlook"), [("V5", Outlook.SAFE), ("R5", Outlook.OUT)])
def test_a_card_seen_going_onto_the_deck_is_no_gamble(shed, outlook):
    match = table("R3 / I2", f"R7 / {shed}", deck="G1", turn=1, actions="on")
    assert draft(play(match, f"play R7, deck {shed}, end")).outlook is outlook


def test_a_draft_cannot_be_used_to_guess_the_top_of_the_deck():
    with pytest.raises(IllegalStep) as refused:
        draft(table("R3 / V2", "/ R7", deck="G1", actions="on"), "play R3, discard G1")
    assert refused.value.code is Reason.NOT_IN_HAND


def test_a_draft_stops_at_its_closing_step():
    with pytest.raises(IllegalStep):
        draft(table("R7 / V2", "/ R5", "/ R4"), "play R7, end, pass")


def test_a_losing_1_under_v1_1_is_a_chance_but_is_offered_only_when_nothing_is_safe():
    assert offered(draft(table("V1 / V2", HOPELESS, actions="v1.1"))) == {"play V1": Outlook.SPOILS}
    match = table("O1 R7 / V5", "/ R6 O6 Y6", actions="v1.1")
    assert offered(draft(match)) == {"play R7": Outlook.SAFE}


def test_a_hand_of_5s_is_judged_without_trying_every_order():
    turn = draft(table("R5 O5 Y5 G5 B5 I5 V1 / V2", "/ R7 O7 Y7 G7 B7 I7 V7", actions="on"))
    assert turn.outlook is Outlook.SAFE
    assert len(turn._outlooks) < 1000
