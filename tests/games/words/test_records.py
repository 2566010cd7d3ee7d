"""Steps, deals and rules as a record spells them, and what `replay` prints."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.errors import GameError, IllegalDeal, Unreadable
from games.words import WORDS, parse_step
from games.words.deal import read_deal, write_deal
from tests.games.words.tables import (
    BOX,
    EXAMPLE,
    EXAMPLE_WORDS,
    after,
    begin,
    deal,
    example,
    skipped_out,
)

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)

TEXT = st.text(max_size=30)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.sampled_from(EXAMPLE),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
NEARLY_A_WORD = st.builds(
    "word {}{} {} {} {}{}".format,
    st.sampled_from("AGHIJKOZ"),
    st.integers(0, 16),
    st.sampled_from(["across", "down", "up"]),
    st.text("PAONSUÉ", max_size=6),
    st.text("CDHS", max_size=4),
    st.sampled_from(["", " extends"]),
)


@st.composite
def damaged(draw, data):
    """With one part, at any depth, dropped or replaced."""
    if not isinstance(data, dict | list) or draw(st.integers(0, 4)) == 4:
        return draw(JSON)
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    copy = data.copy()
    if draw(st.integers(0, 4)) == 4:
        del copy[key]
    else:
        copy[key] = draw(damaged(data[key]))
    return copy


@pytest.mark.parametrize(
    "text",
    [
        "pass",
        "double",
        "skip",
        "bid 7NT",
        "resign 3",
        "word H8 across VUES CS extends",
        *EXAMPLE_WORDS[:2],
    ],
)
def test_a_step_is_written_as_it_is_read(text):
    assert str(parse_step(text)) == text


@pytest.mark.parametrize(
    "text", ["", "bid 2C", "bid 8C", "resign", "word H8 across VU", "word H8 up VU CC", "x" * 999]
)
def test_other_text_is_not_a_step(text):
    with pytest.raises(Unreadable, match="is not a step"):
        parse_step(text)


@quick
@given(TEXT | NEARLY_A_WORD)
def test_any_text_is_a_step_or_is_refused(text):
    with suppress(Unreadable):
        step = parse_step(text)
        assert parse_step(str(step)) == step
    with suppress(GameError):
        assert len(example(1).then(text).history) == 11


@quick
@given(damaged(WORDS.shuffle(BOX, 3, Random(0))))
def test_anything_is_a_deal_that_can_be_played_or_is_refused(data):
    try:
        match = WORDS.begin(BOX, data)
    except (Unreadable, IllegalDeal):
        return
    assert read_deal(write_deal(read_deal(data))) == read_deal(data)
    assert skipped_out(match).result


@quick
@given(damaged(WORDS.write_rules(BOX)))
def test_anything_is_a_box_that_can_be_stored_or_is_refused(data):
    try:
        box = WORDS.read_rules(data)
    except Unreadable:
        return
    assert {WORDS.read_rules(json.loads(json.dumps(WORDS.write_rules(box))))} == {box}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"racks": EXAMPLE[:1]}, "2 to 4 players"),
        ({"racks": EXAMPLE[:2]}, "a rack has 18 tiles"),
        ({"racks": EXAMPLE[:3]}, "there is a dummy"),
        ({"dummy": EXAMPLE[0]}, "and only then"),
        ({"racks": ["M? " * 9, *EXAMPLE[1:]]}, "'M\\?' is not a tile"),
        ({"racks": [EXAMPLE[0].replace("MC", "MD"), *EXAMPLE[1:]]}, "a deal has 9 clubs"),
        ({"racks": [EXAMPLE[0].replace("MC", "ZC"), *EXAMPLE[1:]]}, "not left in the bags: ZC"),
        ({"redeals": []}, "must be 2 redeals"),
        ({"redeals": [deal(4)] * 2}, "the same tiles"),
        ({"dummy_places": [0]}, "dummy_places"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(change, cause):
    with pytest.raises(GameError, match=cause):
        WORDS.begin(BOX, json.loads(json.dumps({"racks": EXAMPLE} | change)))


def test_a_seal_covers_the_redeals_and_the_dummys_places():
    dealt = WORDS.shuffle(BOX, 3, Random(0))
    others = [{"redeals": dealt["redeals"][::-1]}, {"dummy_places": list(range(9))}]
    assert all(WORDS.piles(dealt | other) != WORDS.piles(dealt) for other in others)
    spaced = dealt | {"dummy": dealt["dummy"].replace(" ", "  ")}
    assert WORDS.piles(spaced) == WORDS.piles(dealt)


def test_the_summary_gives_the_position():
    summary = json.loads(json.dumps(WORDS.summary(example(2))))
    assert summary.pop("board")[6:9] == [".........S.....", ".......PAON....", ".........U....."]
    assert summary.pop("racks")[:2] == ["EC IC MC RC VC", "AD ED SH TS"]
    assert summary == {
        "round": 1,
        "phase": "play",
        "turn": 2,
        "scores": [0, 0, 0, 0],
        "resigned": [],
        "contract": {"bid": "5S", "declarer": 1, "doubled": False},
        "turn_scores": [29, 36],
        "tricks": [1, 0],
        "winners": None,
    }


def test_the_story_tells_calls_words_and_points():
    story = list(WORDS.story(["Ann", "Bob", "Cat", "Dan"], [(begin(4, *EXAMPLE), example(8))]))
    assert {
        "  Dan bids 4NT.",
        "  Bob declares 5S.",
        "  Ann places PAON at H8 across for 29 (letters 12, squares 7, trumps 10).",
        "  Bob and Dan score 15 (5S 5-2). Ann 0, Bob 15, Cat 0, Dan 15",
        "   8 . . . . . . . P A O N . . . .",
    } <= set(story)


def test_the_story_tells_redeals_skips_and_resignations():
    left = after(begin(2), "pass", "pass", "bid 3C", "double", "pass", "skip", "resign 0")
    story = list(WORDS.story(["Ann", "Bob"], [(begin(2), left)]))
    assert {
        "  Nobody bids, and the tiles are dealt again.",
        "  Ann declares 3C doubled.",
        "  Bob places nothing and loses two tiles.",
        "  Ann resigns.",
        "\nBob wins the match.",
    } <= set(story)
