from itertools import product

import pytest

from bot.red7 import typed as cards
from bot.ui.presenter import NUMBERS
from bot.words import typed as tiles
from games.talk.spoilers import might_spoil

HELD_BACK = """
    plya R7|r 7|rouge 7|❤️7|discrad b3|pas|H8 acros FOUET|/hnad|\\play|7r|playR7|t7|r 8|R77|７ r
    rogue sept|redseven|r sept|r seven|r sevn|blue one|💙 four|Р7|r\u200b7|7️⃣|rouge è|plya rz|psas
    je passe|i pass|skpi|dobule|resing|hand|nudge 12|I have a 7|lucky I kept the r7 for this
    4 spdes|four spades|quatre piques|4♠|4 nt|vier harten|h 8 fouet|8h fouet|hb across fouet
    wrod fouet|mto fouet|fouet → h|see this /play
"""
HARMLESS = """
    good game|gg|good luck, friend|nice one!|pas mal|bien joué !|bad luck|not bad|thanks ❤️|ok|👍
    see you at 8|see you at 8 a.m.|back in 5 minutes|20:30?|vers 20h30|un bon match|een goed spel
    goed gespeeld|you got me|what a move|one more?|that was a close one|12-31, ouch|хорошая игра
    sorry, I was away|shall we play tonight?|à demain|dank je wel|did you see that?|LOL|ça va
"""


def each(listed):
    return [text for line in listed.split("\n") for text in line.strip().split("|") if text]


@pytest.mark.parametrize("game", ["red7", "words"])
def test_what_may_be_a_turn_is_held_back_in_any_game(game):
    assert [text for text in each(HELD_BACK) if not might_spoil(text, [game])] == []


@pytest.mark.parametrize("game", ["red7", "words"])
def test_ordinary_talk_passes(game):
    assert [text for text in each(HARMLESS) if might_spoil(text, [game])] == []


@pytest.mark.parametrize("text", ["FOUET", "f o u e t", "fouet down", "F♣ O♣"])
def test_letters_are_held_back_where_they_are_tiles(text):
    assert might_spoil(text, ["words"])
    assert not might_spoil(text, ["red7"])


def test_every_card_that_the_reader_accepts_is_held_back():
    colours, ranks = [*cards._colour_words(), *cards._SIGNS], [*"1234567", *NUMBERS]
    spelt = [f"{a} {b}" for pair in product(colours, ranks) for a, b in (pair, pair[::-1])]
    assert all(map(cards.starts_with_a_card, spelt))
    texts = [*spelt, *(f"plya {card} discrad something or other" for card in spelt)]
    assert [text for text in texts if not might_spoil(text, ["red7"])] == []


def test_every_bid_that_the_reader_accepts_is_held_back():
    trumps = [
        name.replace("?", "") for names in tiles._TRUMPS.values() for name in names.split("|")
    ]
    pairs = product([*"34567", *NUMBERS], trumps, ["", " "])
    spelt = [gap.join(order).lower() for *pair, gap in pairs for order in (pair, pair[::-1])]
    bids = [text for text in spelt if tiles.guess_verb(text) == "bid"]
    assert len(bids) > 1000
    assert [text for text in bids if not might_spoil(text, ["words"])] == []
