"""Reading and judging a typed turn."""

import re
import unicodedata

from django.utils.translation import gettext as _

from bot.buttons import Action, match_button
from bot.handlers.visit import Redirect
from bot.presenter import Judged
from bot.red7.board import Table
from bot.red7.objections import objection
from bot.red7.packing import pack
from games.matches.models import Match
from games.matches.play import not_your_turn
from games.red7 import Card, Colour, Draft, IllegalStep, Outlook, Step, Verb, View
from games.red7.steps import END, PASS, Steps
from games.refusal import Refusal, quoted

VERBS = {verb.value: verb for verb in Verb if verb is not Verb.RESIGN}
LONGEST_TURN = 10  # seven 5s, a 7, its action and a discard

_COLOURS = "|".join(f"{colour.name}|{colour}" for colour in Colour).lower()
_CARD = re.compile(rf"\b(?:({_COLOURS}) ?([1-7])|([1-7]) ?({_COLOURS}))\b")


def read_turn(text: str) -> Steps:
    """Takes "play R7 discard B3", and what people type for it: "Play red 7, then discard 3b"."""
    text = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", text).lower())
    text = _CARD.sub(lambda found: (found[1] or found[4])[0] + (found[2] or found[3]), text)
    words = iter(word for word in text.split() if word not in ("and", "then"))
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
    turn = _whole(view, steps)
    return Judged(pack(turn.steps), turn.outlook is Outlook.SAFE or steps == (PASS,))


def _whole(view: View, steps: Steps) -> Draft:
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
    if turn.outlook is not Outlook.SAFE:
        return Refusal(text)
    offer = match_button(_("📌 Line it up"), Action.LINE_UP, match, view.round, pack(turn.steps))
    return Redirect(text, [[offer]])
