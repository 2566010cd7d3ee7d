"""Reading and judging a typed word or call."""

import re

from django.utils.translation import gettext as _

from bot.ui.presenter import Judged
from bot.words.board import Table
from bot.words.objections import objection
from bot.words.packing import pack
from games.common.refusal import Refusal, quoted
from games.matches.play import not_your_turn
from games.players import typed_words
from games.players.spelling import fold, in_latin
from games.words import (
    BIDS,
    Bid,
    Direction,
    IllegalStep,
    NoDictionary,
    Phase,
    Reason,
    Square,
    Step,
    Suit,
    Verb,
    View,
    Word,
    normalise,
    placements,
)
from games.words.box import SIZES

WORD_VERBS = tuple(sorted(typed_words.WORD))
VERBS = (*WORD_VERBS, "bid", *Verb)

_DIRECTIONS = {
    **dict.fromkeys(
        [*"AH→➡>", *map(normalise, typed_words.DIRECTIONS["across"])], Direction.ACROSS
    ),
    **dict.fromkeys([*"DV↓⬇", *map(normalise, typed_words.DIRECTIONS["down"])], Direction.DOWN),
}
# Beside another direction, one of these is the word to be placed.
_FRENCH_DIRECTIONS = set(map(normalise, typed_words.FRENCH_DIRECTIONS))
_BEFORE_A_SQUARE = set(map(normalise, typed_words.BEFORE_A_SQUARE))
_TRUMPS = {
    trump: {sign, letter.lower(), *(name.replace(" ", "") for name in typed_words.SUITS[letter])}
    for trump, sign, letter in (
        (Suit.CLUBS, "♣", "C"),
        (Suit.DIAMONDS, "♦", "D"),
        (Suit.HEARTS, "♥", "H"),
        (Suit.SPADES, "♠", "S"),
        (None, "n", "N"),
    )
}
_NUMBERS = typed_words.meanings(typed_words.NUMBERS)
_SUIT_SIGNS = str.maketrans("♧♢♡♤❤🔶🔷🍀", "♣♦♥♠♥♦♦♣")
_TIGHT_SQUARE = re.compile(r"\b(?:[A-Z][0-9]{1,2}|[0-9]{1,2}[A-Z])\b")
_SQUARE = re.compile(r"\b(?:([A-Z]) ?([0-9]{1,2})|([0-9]{1,2}) ?([A-Z]))\b")


def guess_verb(text: str) -> str | None:
    text = normalise(in_latin(text))
    if _TIGHT_SQUARE.fullmatch(text) and text[0].isalpha():
        return None
    if _as_bid(text):
        return "bid"
    if not (square := _TIGHT_SQUARE.search(text) or _SQUARE.search(text)):
        return None
    parts = re.findall(r"\w+|[→➡>↓⬇]", text.replace(square[0], " ", 1))
    directed = _DIRECTIONS.keys() & parts
    return "word" if len(parts) == 1 or (directed and len(parts) <= 3) else None


def read(verb: str, text: str) -> Step:
    if verb in tuple(Verb):
        if re.search(r"\w", text):
            raise Refusal(_("Send /%s by itself, with nothing after it.") % verb)
        return Verb(verb)
    if verb != "bid":
        return _word(text)
    if bid := _as_bid(text):
        return bid
    raise Refusal(_("A bid is 3 to 7 tricks and a suit or NT, like /bid 4 spades."))


def _as_bid(text: str) -> Bid | None:
    parts = re.findall(r"[^\W\d_]+|[0-9♣♦♥♠]", fold(text).translate(_SUIT_SIGNS))
    bare = "".join(_NUMBERS.get(part, part) for part in parts)
    for bid in BIDS:
        rest = {bare.removeprefix(str(bid.tricks)), bare.removesuffix(str(bid.tricks))} - {bare}
        if rest & _TRUMPS[bid.trump]:
            return bid
    return None


def _word(text: str) -> Word:
    """Takes a square, a direction and a word in any order. The suits are chosen later."""
    text = re.sub("[→➡>↓⬇]", r" \g<0> ", re.sub("[,;:.]", " ", normalise(in_latin(text))))
    # "A H8" and "8H A" have a direction beside the square, so a spaced square comes second.
    square = _TIGHT_SQUARE.search(text) or _SQUARE.search(text)
    if not square:
        raise _how(_("Name the square where the word starts."))
    before, after = text[: square.start()].split(), text[square.end() :].split()
    if len(before + after) > 2 and before and before[-1] in _BEFORE_A_SQUARE:
        before.pop()
    parts = before + after
    named = [part for part in parts if part in _DIRECTIONS]
    if not named:
        raise _how(_("Say whether the word runs across or down."))
    direction = min(named, key=_FRENCH_DIRECTIONS.__contains__)
    parts.remove(direction)
    if len(parts) != 1:
        raise _how(_("Give one word, written whole with any letters already on the board."))
    if not re.fullmatch("[A-Z]+", parts[0]):
        raise Refusal(objection(IllegalStep(Reason.NOT_LETTERS)))
    if len(parts[0]) > SIZES[-1]:
        raise Refusal(_("%s is longer than the board.") % quoted(parts[0]))
    start = Square.parse(square[0].replace(" ", ""))
    return Word(start, _DIRECTIONS[direction], parts[0], ())


def _how(cause: str) -> Refusal:
    return Refusal(f"{cause} " + _("For example: /word H8 across FOUET"))


def judge(table: Table, step: Step) -> Judged:
    """Only a pass in the auction goes through at once: all else is shown with what it means."""
    view = table.view
    if view.turn != view.seat:
        raise not_your_turn(table.match)
    if step is Verb.PASS and view.phase is Phase.PLAY:
        step = Verb.SKIP
    try:
        step = _checked(view, step)
    except IllegalStep as illegal:
        raise Refusal(objection(illegal)) from None
    except NoDictionary:
        table.match.options.require_installed()
        raise
    return Judged(pack(step), sure=step is Verb.PASS)


def _checked(view: View, step: Step) -> Step:
    """The step, with the best suits if it is a word. Raises IllegalStep."""
    if isinstance(step, Word):
        return placements(view, step.square, step.direction, step.letters)[0].word
    if step is Verb.SKIP:
        view.position()
    elif view.phase is not Phase.AUCTION:
        raise IllegalStep(Reason.BIDDING_OVER)
    elif isinstance(step, Bid | Verb):
        view.auction.then(step)
    return step
