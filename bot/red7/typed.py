"""Reading and judging a typed turn."""

import re

from django.utils.translation import gettext as _

from bot.red7 import hearts
from bot.red7.board import Table
from bot.red7.objections import objection
from bot.red7.packing import pack
from bot.ui.buttons import Action, match_button
from bot.ui.presenter import Judged
from bot.ui.screen import Redirect
from games.common.refusal import Refusal, quoted
from games.matches.models import Match
from games.matches.play import not_your_turn
from games.players import typed_words
from games.players.spelling import fold
from games.red7 import Card, Colour, Draft, IllegalStep, Outlook, Step, Verb, View
from games.red7.steps import END, PASS, Steps

VERBS = {verb.value: verb for verb in Verb if verb is not Verb.RESIGN}
LONGEST_TURN = 10  # seven 5s, a 7, its action and a discard

# The hearts are those that our messages show. Other signs go by their own colour.
_SIGNS = {heart[0]: colour for colour, heart in hearts.HEARTS.items()} | {
    sign: Colour(letter)
    for letter, signs in {
        "R": "♥🔴🟥",
        "O": "🟠🟧",
        "Y": "🟡🟨",
        "G": "🟢🟩",
        "B": "🔵🟦",
        "V": "🟣🟪",
    }.items()
    for sign in signs
}
# A colour's letter, a letter that looks like Indigo's, and its names.
_COLOURS = {colour.lower(): colour for colour in Colour} | {"l": Colour.INDIGO}
_COLOURS |= {word: Colour(each) for word, each in typed_words.meanings(typed_words.COLOURS).items()}
_NUMBERS = typed_words.meanings(typed_words.NUMBERS)
_MEANT = _NUMBERS | typed_words.meanings(typed_words.VERBS)
_KNOWN = {*_COLOURS, *_MEANT, *typed_words.IN_A_TURN}


def _words(text: str) -> list[str]:
    """With each card as one word, such as "r7", however it was written."""
    text = re.sub(r"\b0(?=[1-7]\b)", "o", text)
    parts = re.findall(rf"[^\W_]+|[{''.join(_SIGNS)}]", text.lower())
    # A word that we do not know stays as it was typed, to be quoted.
    parts = [fold(part) if fold(part).strip("1234567") in _KNOWN else part for part in parts]
    text = " ".join(_MEANT.get(part, part) for part in parts)
    # A letter or a name outweighs a heart beside it.
    for colours in (_COLOURS, _SIGNS):
        text = _with_cards(text, colours)
    return [
        word for word in text.split() if word not in typed_words.IN_A_TURN and word not in _SIGNS
    ]


def _with_cards(text: str, colours: dict[str, Colour]) -> str:
    any_one = typed_words.any_of(colours)
    card = rf"(?<!\S)(?:({any_one}) ?([1-7])|([1-7]) ?({any_one}))(?!\S)"
    return re.sub(card, lambda it: colours[it[1] or it[4]].lower() + (it[2] or it[3]), text)


def starts_with_a_card(text: str) -> bool:
    first, second = (*_words(text), "", "")[:2]
    return first.upper() in Card.__members__ and second in ("", *VERBS)


def read_turn(text: str) -> Steps:
    """Takes "play R7 discard B3", and what people type for it: "Play red 7, then discard 3b"."""
    words = iter(_words(text))
    steps = []
    for word in words:
        if word.upper() in Card.__members__:
            raise Refusal(_("Say what to do with each card: “play” it, or “discard” it."))
        if word not in VERBS:
            raise Refusal(_("I don't know %s. /help shows how to type a turn.") % quoted(word))
        steps.append(
            Step(VERBS[word], _card(word, next(words, "")) if VERBS[word].needs_card else None)
        )
        if len(steps) > LONGEST_TURN:
            raise Refusal(_("No turn is that long. /help shows how to type one."))
    return tuple(steps)


def _card(verb: str, name: str) -> Card:
    if not name:
        raise Refusal(
            _("Name a card after %s, or use the buttons under your /hand.") % quoted(verb)
        )
    if name.upper() not in Card.__members__:
        raise Refusal(
            _("%s is not a card. A card is one of the letters R O Y G B I V and a number up to 7.")
            % quoted(name)
        )
    return Card[name.upper()]


def judge(table: Table, steps: Steps) -> Judged:
    view = table.view
    if view.turn != view.seat:
        raise _not_now(table.match, view, steps)
    turn = whole(view, steps)
    return Judged(pack(turn.steps), turn.outlook is Outlook.SAFE or steps == (PASS,))


def whole(view: View, steps: Steps) -> Draft:
    draft, step = Draft.of(view), END
    try:
        for step in steps:
            draft = draft.then(step)
        step = END
        return draft.finished()
    except IllegalStep as illegal:
        raise Refusal(objection(illegal.code, draft, step)) from None


def _not_now(match: Match, view: View, steps: Steps) -> Refusal:
    if view.seat in view.out:
        return Refusal(_("You are out of this round of match %s. Wait for the next deal.") % match)
    text = str(not_your_turn(match))
    try:
        turn = Draft.of(view.on_turn(), steps).finished()
    except IllegalStep:
        return Refusal(text)
    possible = Draft.of(turn.view, turn.steps[:-1]).choices_for_later()
    if turn.steps not in (choice.steps for choice in possible):
        return Refusal(text)
    offer = match_button(_("📌 Line it up"), Action.LINE_UP, match, view.round, pack(turn.steps))
    return Redirect(text, [[offer]])
