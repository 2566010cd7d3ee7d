"""The words that people type, in every language at once: nobody has to type in their own.

Each catalogue gives them in entries with the context "typed", as a list with commas. Here they
are as `spelling.fold` leaves them. A table says which words have which meaning.
"""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from django.utils import translation
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.players import languages
from games.players.spelling import fold

Meaning = TypeVar("Meaning")
Words = frozenset[str]


def spelt(*entries: object, only: str = "") -> Words:
    """The words of some lazy texts, in all languages or `only` in one."""
    found: set[str] = set()
    for language in [only] if only else languages.spoken():
        with translation.override(language):
            found.update(fold(each) for entry in entries for each in str(entry).split(","))
    return frozenset(" ".join(each.split()) for each in found) - {""}


def meanings(table: Mapping[Meaning, Words]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in table.items() for word in words}


def any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


NUMBERS = {
    # Translators: "typed" entries are what people may type: any number of words, with commas
    # between. Case and accents do not matter, and the English words always work.
    "1": spelt(pgettext_lazy("typed", "one")),
    "2": spelt(pgettext_lazy("typed", "two")),
    "3": spelt(pgettext_lazy("typed", "three")),
    "4": spelt(pgettext_lazy("typed", "four")),
    "5": spelt(pgettext_lazy("typed", "five")),
    "6": spelt(pgettext_lazy("typed", "six")),
    "7": spelt(pgettext_lazy("typed", "seven")),
}
# Translators: Between two names or two moves.
AND = spelt(pgettext_lazy("typed", "and"))

# Red7. A colour's letter is the same in every language.

COLOURS = {
    # Translators: A card's colour, in each form that can stand beside its number. No initials.
    "R": spelt(gettext_lazy("Red"), pgettext_lazy("typed", "red")),
    "O": spelt(gettext_lazy("Orange"), pgettext_lazy("typed", "orange")),
    "Y": spelt(gettext_lazy("Yellow"), pgettext_lazy("typed", "yellow")),
    "G": spelt(gettext_lazy("Green"), pgettext_lazy("typed", "green")),
    "B": spelt(gettext_lazy("Blue"), pgettext_lazy("typed", "blue")),
    "I": spelt(gettext_lazy("Indigo"), pgettext_lazy("typed", "indigo")),
    "V": spelt(gettext_lazy("Violet"), pgettext_lazy("typed", "violet, purple")),
}
VERBS = {
    # Translators: Single words for a move, in the forms that people would type.
    "play": spelt(pgettext_lazy("typed", "play")),
    "discard": spelt(pgettext_lazy("typed", "discard")),
    "pass": spelt(pgettext_lazy("typed", "pass")),
}
# Translators: Before a move, as in "I pass".
SPEAKER = spelt(pgettext_lazy("typed", "I"))
# Translators: Passed over in a turn, as in "play the red 7, then discard B3".
IN_A_TURN = AND | spelt(pgettext_lazy("typed", "then, the"))

# The word game.

# Translators: Opens a placement, as in "word H8 across FOUET". It is also taken as a command.
WORD = spelt(pgettext_lazy("typed", "word"))
SUITS = {
    "C": spelt(pgettext_lazy("typed", "club, clubs")),
    "D": spelt(pgettext_lazy("typed", "diamond, diamonds")),
    "H": spelt(pgettext_lazy("typed", "heart, hearts")),
    "S": spelt(pgettext_lazy("typed", "spade, spades")),
    "N": spelt(pgettext_lazy("typed", "nt, no trump, no trumps")),
}
_ACROSS, _DOWN = pgettext_lazy("typed", "across"), pgettext_lazy("typed", "vertical")
# Translators: The everyday words for the way that a word runs on the board.
_RIGHT, _DOWNWARD = pgettext_lazy("typed", "right"), pgettext_lazy("typed", "down")
DIRECTIONS = {"across": spelt(_ACROSS, _RIGHT), "down": spelt(_DOWN, _DOWNWARD)}
PLAIN_DIRECTIONS = spelt(_RIGHT, _DOWNWARD)
FRENCH_DIRECTIONS = spelt(_ACROSS, _DOWN, _RIGHT, _DOWNWARD, only="fr")
# Translators: Before a square, as in "FOUET at H8 across".
BEFORE_A_SQUARE = spelt(pgettext_lazy("typed", "at, on, from"))

# Times and dates. The names of months, and the plain ones of weekdays, come from the locale.

MINUTES = spelt(pgettext_lazy("typed", "m, min, mins, minute, minutes"))
HOURS = spelt(pgettext_lazy("typed", "h, hr, hrs, hour, hours"))
DAYS = spelt(pgettext_lazy("typed", "d, day, days"))
# Translators: Before a length of time, as in "in 15 min".
IN = spelt(pgettext_lazy("typed", "in"))
# Translators: Before a time of day, as in "at 20:30". List the words of a phrase one by one.
AT = spelt(pgettext_lazy("typed", "at"))
# Translators: After the hour, as in "20h", "20h30" and "8 o'clock".
O_CLOCK = spelt(pgettext_lazy("typed", "h, o'clock"))
TONIGHT = spelt(pgettext_lazy("typed", "tonight"))
PARTS_OF_THE_DAY = {
    # Translators: Beside an hour or a day, as in "8 in the morning". Give whole phrases.
    "morning": spelt(pgettext_lazy("typed", "morning, in the morning")),
    "afternoon": spelt(pgettext_lazy("typed", "afternoon, in the afternoon")),
    "evening": spelt(pgettext_lazy("typed", "evening, in the evening")),
    "night": spelt(pgettext_lazy("typed", "night, at night")) | TONIGHT,
}
LENGTHS = {
    # Translators: As in "in half an hour".
    30: spelt(pgettext_lazy("typed", "half an hour")),
    60: spelt(pgettext_lazy("typed", "an hour, one hour")),
}
DAYS_AHEAD = {
    -1: spelt(pgettext_lazy("typed", "yesterday")),
    0: spelt(pgettext_lazy("typed", "today")),
    1: spelt(pgettext_lazy("typed", "tomorrow")),
    2: spelt(pgettext_lazy("typed", "the day after tomorrow")),
}
WEEKDAYS = {
    # Translators: Any other forms of a weekday's name, such as the one that follows "on".
    0: spelt(pgettext_lazy("typed", "monday")),
    1: spelt(pgettext_lazy("typed", "tuesday")),
    2: spelt(pgettext_lazy("typed", "wednesday")),
    3: spelt(pgettext_lazy("typed", "thursday")),
    4: spelt(pgettext_lazy("typed", "friday")),
    5: spelt(pgettext_lazy("typed", "saturday")),
    6: spelt(pgettext_lazy("typed", "sunday")),
}
# Translators: Passed over in a date, as in "on the 5th of March" and "next friday".
IN_A_DATE = spelt(pgettext_lazy("typed", "on, the, of, next, this"))
# Translators: What can be attached to a day's number, as in "5th", without any hyphen.
ORDINAL_ENDINGS = spelt(pgettext_lazy("typed", "st, nd, rd, th"))
# Translators: Quiet hours, as in "from 22 to 8".
FROM, UNTIL = spelt(pgettext_lazy("typed", "from")), spelt(pgettext_lazy("typed", "to, until"))
# Translators: After /now: to play at once, and to take back a time that was proposed.
NOW, CANCEL = (
    spelt(pgettext_lazy("typed", "now")),
    spelt(pgettext_lazy("typed", "cancel, withdraw")),
)
