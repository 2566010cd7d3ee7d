"""The words of turns and of small talk in every language, as `plain` leaves them."""

import re
import unicodedata

from django.utils.translation import pgettext_lazy

from games.players import typed_words
from games.players.spelling import LATIN


def plain(text: str) -> str:
    """In lower case, without accents, and with every letter that looks Latin taken for it."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(LATIN)
    return "".join(
        str(unicodedata.digit(each, each))
        for each in re.sub(r"(?<=[a-z])['’](?=[a-z])", "", letters.replace("œ", "oe"))
        if unicodedata.category(each) not in ("Mn", "Me", "Cf")
    )


def _of(*lists: typed_words.Words) -> typed_words.Words:
    return frozenset(plain(each).replace(" ", "") for words in lists for each in words)


def _set(entry: object) -> typed_words.Words:
    return _of(typed_words.spelt(entry))


def _phrases(entry: object) -> str:
    return typed_words.any_of(set(map(plain, typed_words.spelt(entry))))


COLOURS = _of(*typed_words.COLOURS.values())
# Translators: In table talk these may give away a bid.
SUITS = _of(*typed_words.SUITS.values()) | _set(pgettext_lazy("typed", "trump, trumps"))
SIGNS = frozenset("❤🧡💛💚🩵💙💜♥🔴🟥🟠🟧🟡🟨🟢🟩🔵🟦🟣🟪♣♦♠♧♢♡♤🔶🔷🍀")
NUMBERS = _of(*typed_words.NUMBERS.values())
_VERBS = typed_words.VERBS
# Translators: Table talk that opens with one of these may be meant as a turn.
_BID = _set(pgettext_lazy("typed", "bid"))
OPENING_VERBS = _of(typed_words.WORD, _VERBS["play"], _VERBS["discard"]) | _BID
# Translators: Table talk that is only one of these may be meant as a turn.
LONE_VERBS = _of(_VERBS["pass"]) | _set(pgettext_lazy("typed", "skip, double, end, resign"))
COMMANDS = frozenset(
    [
        "hand",
        "help",
        "hint",
        "games",
        "nudge",
        "pause",
        "resume",
        "cancel",
        "table",
        "rules",
        "undo",
    ]
)
# Translators: Passed over in table talk, as in "I play the 7 of hearts".
FILLERS = _of(typed_words.IN_A_TURN, typed_words.SPEAKER) | _set(pgettext_lazy("typed", "of, turn"))
PLAIN_DIRECTIONS = _of(typed_words.PLAIN_DIRECTIONS)
DIRECTIONS = _of(*typed_words.DIRECTIONS.values()) - PLAIN_DIRECTIONS
OF_A_TURN = _set(
    # Translators: In table talk these describe a turn, where it could have been named.
    pgettext_lazy(
        "typed",
        "rule, highest, lowest, palette, canvas, discard, centre, center, middle, square, row, "
        "column, star",
    )
)
# Translators: In table talk, "have the 7" gives a card away. Whole phrases, up to the number.
HOLDS = _phrases(pgettext_lazy("typed", "have a, have the, hold a, hold the, got a, got the"))
# Translators: In table talk, the number in "back in 5" is no card.
BEFORE_A_COUNT = _phrases(pgettext_lazy("typed", "back in, you at, you in, best of"))
# Translators: In table talk, the number in "2 more" is no card.
AFTER_A_COUNT = _phrases(pgettext_lazy("typed", "more, in a row"))
# Translators: In table talk, the number in "2 weeks" is no card.
_OTHER_UNITS = _set(pgettext_lazy("typed", "sec, secs, second, seconds, week, weeks"))
_UNITS = _of(typed_words.MINUTES, typed_words.HOURS, typed_words.DAYS)
O_CLOCK = _of(typed_words.O_CLOCK)
# One letter beside a number can be a square.
TIME_UNITS = {unit for unit in _UNITS | O_CLOCK | _OTHER_UNITS if len(unit) > 1}

CHEERS = _set(
    # Translators: Table talk that is a whole remark by itself. Give your language's own.
    pgettext_lazy(
        "typed",
        "gg, ggwp, wp, gl, hf, glhf, gj, ty, thx, brb, np, ok, okay, oh, ah, aw, ugh, hm, hmm, "
        "lol, wow, omg, yes, yeah, yep, yay, no, nope, hi, hey, hello, bye, nice, ouch, oops, "
        "oof, phew, argh, damn, thanks, sorry, cool, great, good, congrats, congratulations, "
        "cheers, ha, haha, hahaha, hehe, rematch, again, ready, sure, really, what, why, "
        "brilliant, amazing, wonderful, lucky, unlucky, close, please, welcome, goodnight, "
        "morning",
    )
)
EVERYDAY = CHEERS | _set(
    # Translators: The commonest words of small talk, which are never taken for a mistyped turn.
    # Give your language's own, with any number that is also an article.
    pgettext_lazy(
        "typed",
        "a, i, im, ive, ill, you, youre, your, yours, me, my, mine, we, us, it, its, is, are, "
        "was, were, be, been, am, do, did, dont, cant, not, the, that, thats, this, there, "
        "here, and, or, but, so, to, too, of, in, on, at, for, from, with, by, up, have, had, "
        "has, got, get, go, going, give, take, see, saw, can, will, shall, should, would, how, "
        "when, who, very, well, bad, luck, game, games, match, move, moves, played, playing, "
        "one, more, once, another, next, last, first, time, now, later, soon, today, tonight, "
        "tomorrow, back, night, day, thank, friend, fun, all, just, still, much, like, love, "
        "know, think, win, won, lose, lost, mad, work, hurry, dear",
    )
)
# Such as "one", and "très", which is Spanish for three.
ALSO_EVERYDAY = NUMBERS & EVERYDAY
