"""Everyone can type the words of every catalogue, so these hold for all of them together."""

from datetime import UTC, datetime, time, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation

from bot.handlers import reader
from bot.red7 import typed as cards
from bot.screens import menus
from bot.words import typed as tiles
from games.common import locales
from games.leagues.sheets import headers
from games.players import calendar_names, languages, times
from games.players import typed_words as typed
from games.red7 import Card, Colour
from games.talk.models import Phrase
from games.talk.spoilers import Verdict, judge
from games.words import BIDS, Verb
from games.words.web import wording
from tests.catalogues import OURS

each_language = pytest.mark.parametrize("language", ["en", *map(translation.to_language, OURS)])
WEEKDAYS = [
    words.union(
        name
        for language in languages.spoken()
        for name, number in calendar_names.in_language(language)[1].items()
        if number == day
    )
    for day, words in typed.WEEKDAYS.items()
]
CALENDAR = set().union(*WEEKDAYS, calendar_names.months())
_OWN_COMMANDS = [name for name, _text in menus.private() + menus.group()]
# Each holds sets of words that are read in the same place, and mean different things there.
READ_TOGETHER = {
    "a turn": [
        *typed.COLOURS.values(),
        *typed.NUMBERS.values(),
        # Cards are found first, so a word that is passed over may be a colour's letter.
        typed.IN_A_TURN | set("roygbivl"),
        *typed.VERBS.values(),
        set(cards.VERBS) - set(typed.VERBS),
    ],
    "a bid": [*tiles._TRUMPS.values(), *typed.NUMBERS.values()],
    "a placement": [*typed.DIRECTIONS.values(), typed.BEFORE_A_SQUARE | set("ahdv")],
    "a command": [typed.WORD, {*cards.VERBS, *Verb, "bid", *_OWN_COMMANDS}],
    "a length": [typed.MINUTES, typed.HOURS, typed.DAYS],
    "a day": [*typed.DAYS_AHEAD.values(), *WEEKDAYS, typed.IN_A_DATE | typed.AT],
    "a part of the day": [*typed.PARTS_OF_THE_DAY.values(), *typed.DAYS_AHEAD.values(), CALENDAR],
    "a date": [CALENDAR, typed.IN_A_DATE],
    "after /now": [typed.NOW, typed.CANCEL],
    "a heading": [
        headers._NAME | headers._BOTH_NAMES | headers._PERSON,
        headers._FIRST,
        headers._MIDDLE,
        headers._LAST,
        headers._USERNAME,
        headers._DIVISION,
        headers._OTHER,
    ],
}


@pytest.mark.parametrize("place", READ_TOGETHER)
def test_no_word_has_two_meanings(place):
    pairs = combinations(READ_TOGETHER[place], 2)
    assert {word for one, other in pairs for word in one & other} == set()


def test_a_colour_is_read_in_any_case_with_or_without_a_space():
    for colour, names in typed.COLOURS.items():
        for text in (form for name in names for form in (f"{name} 7", f"7{name.upper()}")):
            (step,) = cards.read_turn(reader.clean(f"play {text}"))
            assert (step.card.colour, step.card.number) == (Colour(colour), 7), text


def test_accents_and_letters_that_look_latin_do_not_matter():
    assert cards.read_turn(reader.clean("play rougé 7 discard В3"))[1].card is Card.B3


@each_language
def test_a_bid_can_be_typed_as_it_is_shown(language):
    with translation.override(language):
        for bid in BIDS:
            assert tiles.read("bid", reader.clean(wording.bid(bid, wording.suit))) == bid


@each_language
def test_a_date_can_be_typed_as_it_is_shown(language):
    first = datetime(2027, 1, 5, 20, tzinfo=UTC)
    with translation.override(language):
        for meant in (first + timedelta(days=31 * month) for month in range(12)):
            for parts in ("MMMEd", "MMMMd"):
                text = reader.clean(locales.moment(meant, parts))
                read = times.read_date(text, ZoneInfo("UTC"), meant - timedelta(days=9), time(12))
                assert read == meant, text


@each_language
def test_the_ready_phrases_pass_as_talk(language):
    with translation.override(language):
        assert [
            each
            for each in map(str, Phrase.labels)
            if judge(each, on_turn=False) is not Verdict.TALK
        ] == []
