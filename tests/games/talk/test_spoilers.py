from itertools import cycle, product

import pytest

from bot.red7 import typed as cards
from bot.words import typed as tiles
from games.talk.spoilers import Verdict, judge, only_opens_like_a_turn

RACK = "FOUETACEGIMNORSLDA"
SPOILERS = """
    plya R7|r 7|rouge 7|❤️7|discrad b3|pas|H8 acros FOUET|/hnad|\\play|7r|playR7|t7|r 8|R77|７ r
    rogue sept|redseven|r sept|r seven|r sevn|blue one|💙 four|Р7|r\u200b7|7️⃣ red|rouge è|plya rz
    psas|je passe|i pass|skpi|dobule|resing|I have a 7|lucky I kept the r7 for this|red7|plya red
    4 spdes|four spades|quatre piques|4♠|4 nt|vier harten|h 8 fouet|8h fouet|hb across fouet
    wrod fouet|mto fouet|fouet → h|see this /play|four of spades|4 no trumps|bd 4 spades
    в 7|давай в7|у меня красная семёрка|ну b 7|tres h
"""
SLIPS_AT_ANY_TIME = """
    hearts|for hearts|bd for spades|playred|discardgreen|change the rule to green|vilet tree
    put down my highest red|ornage sx|7|7️⃣|hand|nudge 12|my 7|pique|je pose le rouge|spdes
"""
SLIPS_ON_TURN = """
    fouet|Fouet|fouet at centre|H* fouet|Ru|R&|O^|rd sevn|r|gt|playrx|discrd|my highest card
    the seven|💙|change the rule|i want the yelow card now|pl ru|rè|b"
"""
SLIPS_WITH_TILES = """
    FOUET|fouet|fouet down|fouets|game|game down|i want fouet there|try fouet please|fouet hb
"""
TALK = """
    good game|gg|good luck, friend|nice one!|pas mal|bien joué !|bad luck|not bad|thanks ❤️|ok|👍
    see you at 8|see you at 8 a.m.|back in 5 minutes|20:30?|vers 20h30|un bon match|een goed spel
    goed gespeeld|you got me|what a move|one more?|that was a close one|12-31, ouch|хорошая игра
    shall we play tonight?|à demain|dank je wel|did you see that?|LOL|ça va|nice move|ouch|NICE
    good one|back in 5|see you at 7|give me 2 secs|best of 3?|1 more?|that's 3 in a row|work is mad
    play again?|play tonight?|well played|gg ❤️|I'm back|oh dear|your move|go on|merci|c'est à toi
    your move in #7|буду в 8|у меня плохие карты
"""
SAYABLE = """
    calm down|you're right|I ❤️ this game|2nd time lucky|am I 2 points behind?|feeling blue today
    help|I won 3 games|sorry, I was away|WELL PLAYED|lord help me|my heart sank|gr8|on joue ?
    I came across this bot yesterday|work sucks|the last two were close|il y a 3 jours|red wine time
    давай в 7|играем с 6|я в метро, отвечу позже
"""
ANYWHERE = pytest.mark.parametrize(("on_turn", "racks"), list(product([True, False], [[], [RACK]])))


def judged(verdict, listed, **how):
    texts = [text for line in listed.split("\n") for text in line.strip().split("|") if text]
    return [text for text in texts if judge(text, **how) in verdict]


@ANYWHERE
def test_a_card_a_placement_a_bid_or_a_turn_with_a_slip_is_never_passed_on(on_turn, racks):
    assert judged([Verdict.TALK, Verdict.DOUBTFUL], SPOILERS, on_turn=on_turn, racks=racks) == []


@ANYWHERE
def test_what_may_be_a_turn_does_not_go_unasked(on_turn, racks):
    slips = (
        SLIPS_AT_ANY_TIME + SLIPS_ON_TURN * on_turn + SLIPS_WITH_TILES * (on_turn and any(racks))
    )
    assert judged([Verdict.TALK], slips, on_turn=on_turn, racks=racks) == []


@ANYWHERE
def test_plain_talk_goes_at_once(on_turn, racks):
    assert judged([Verdict.DOUBTFUL, Verdict.SPOILER], TALK, on_turn=on_turn, racks=racks) == []


@ANYWHERE
def test_other_talk_can_be_sent(on_turn, racks):
    assert judged([Verdict.SPOILER], SAYABLE, on_turn=on_turn, racks=racks) == []


def test_doubt_is_narrower_on_anothers_turn():
    assert judge("splendid", on_turn=True) is Verdict.DOUBTFUL
    assert judge("splendid", on_turn=False) is Verdict.TALK


@pytest.mark.parametrize("on_turn", [True, False])
def test_a_word_is_doubted_by_the_rack_that_could_spell_it(on_turn):
    assert judge("fouet for me", on_turn=on_turn, racks=[RACK]) is Verdict.DOUBTFUL
    assert judge("fouet for me", on_turn=on_turn, racks=["AAIILNRS"]) is Verdict.TALK


@pytest.mark.parametrize("text", ["f o u e t", "F♣ O♣"])
def test_letters_are_held_back_where_they_are_tiles(text):
    assert judge(text, on_turn=False, racks=[RACK]) is Verdict.SPOILER
    assert judge(text, on_turn=False) is Verdict.TALK


def test_a_remark_may_open_with_the_verb_of_a_turn():
    assert all(map(only_opens_like_a_turn, ["play again?", "play tomorrow", "play on Sunday?"]))
    assert not any(map(only_opens_like_a_turn, ["play", "play rx", "play red?", "bid no trumps"]))


def sayable(texts):
    return [text for text in texts if judge(text, on_turn=False) is not Verdict.SPOILER]


def each_with_some(ones, others):
    """Every word of both lists, in far fewer pairs than all."""
    return list(zip([*ones] * 3 + [*ones][: len(others)], cycle(others)))


def test_every_card_that_the_reader_accepts_is_held_back():
    colours, ranks = [*cards._COLOURS, *cards._SIGNS], [*"1234567", *cards._NUMBERS]
    pairs = [*each_with_some(colours, ranks), *product(colours, "7")]
    spelt = [f"{a} {b}" for pair in pairs for a, b in (pair, pair[::-1])]
    assert all(map(cards.starts_with_a_card, spelt))
    texts = [*spelt, *(f"plya {card} discrad something or other" for card in spelt)]
    assert sayable(texts) == []


def test_every_bid_that_the_reader_accepts_is_held_back():
    trumps = set().union(*tiles._TRUMPS.values())
    pairs = product(each_with_some(sorted(trumps), [*"34567", *cards._NUMBERS]), ["", " "])
    spelt = [gap.join(order).lower() for pair, gap in pairs for order in (pair, pair[::-1])]
    bids = [text for text in spelt if tiles.guess_verb(text) == "bid"]
    assert len(bids) > 400
    assert sayable(bids) == []
