"""Playing by typing."""

import re
import unicodedata
from datetime import timedelta

from django.utils.translation import gettext as _

from bot.buttons import Action, match_button, pack, unpack
from bot.handlers.choosing import named
from bot.handlers.turns import show_draft
from bot.handlers.visit import Redirect, Visit
from bot.screens import games
from bot.screens.hand import Doubt
from bot.screens.objections import objection
from games.matches import play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match
from games.red7 import Card, Colour, Draft, IllegalStep, Outlook, Step, Verb, View
from games.red7.steps import END, PASS, Steps
from games.refusal import Refusal, quoted

VERBS = {verb.value: verb for verb in Verb if verb is not Verb.RESIGN}
LONGEST_TURN = 10  # seven 5s, a 7, its action and a discard
REPEAT_WITHIN = timedelta(minutes=1)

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


def turn_command(visit: Visit, verb: Verb) -> None:
    steps = read_turn(f"{verb} {visit.text}")
    match, _seat = lock_seat(named(visit) or _waiting_match(visit, steps), visit.player)
    _play(visit, match, steps, _doubt(visit, match, steps))


def chosen(visit: Visit, match: Match, asked_at: str, packed: str) -> None:
    """The answer to "Which match?"."""
    match, _seat = lock_seat(match, visit.player)
    assert match.turn_began is not None
    early = match.turn_began.timestamp() > int(asked_at, 16) / 1000
    _play(visit, match, unpack(packed), Doubt.EARLY if early else "")


def _waiting_match(visit: Visit, steps: Steps) -> Match:
    matches = list(queries.waiting_for(visit.player)) or list(queries.running(visit.player))
    if not matches:
        raise Refusal(_("You are in no running match. Open a table with /new."))
    if len(matches) == 1:
        return matches[0]
    if matches[0].mover_id != visit.player.pk:
        raise Refusal(_("It is not your turn in any match. /games lists them."))
    asked_at = f"{int(visit.received_at.timestamp() * 1000):x}"
    question = games.which(matches, Action.TYPED, asked_at, pack(steps))
    raise Redirect(question.text, question.rows)


def _doubt(visit: Visit, match: Match, steps: Steps) -> str:
    began = match.turn_began
    assert began is not None
    # Telegram's dates are whole seconds, so within one only our own clock can tell.
    if visit.sent_at < began.replace(microsecond=0) or visit.received_at < began:
        return Doubt.EARLY
    last = queries.last_step(visit.player) if steps == (PASS,) else None
    if last and last.text == str(PASS) and visit.sent_at - last.at < REPEAT_WITHIN:
        meant_another = visit.named is not None and last.round.match_id != match.pk
        return "" if meant_another else Doubt.REPEATED
    return ""


def _play(visit: Visit, match: Match, steps: Steps, doubt: str) -> None:
    view = queries.table(match, visit.player).view
    if view.turn != view.seat:
        raise _not_now(match, view, steps)
    turn = _judged(view, steps)
    if doubt or (turn.outlook is not Outlook.SAFE and steps not in ((PASS,), (END,))):
        show_draft(match, match.mover_seat, pack(turn.steps), doubt, fresh=True)
    else:
        visit.played = True
        play.move(match, visit.player, turn.steps, step_count=match.step_count)


def _judged(view: View, steps: Steps) -> Draft:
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
    text = _("It is not your turn in match %s. I'll message you when it is.") % match
    try:
        turn = Draft.of(view.on_turn(), steps).finished()
    except IllegalStep:
        return Refusal(text)
    if turn.outlook is not Outlook.SAFE:
        return Refusal(text)
    offer = match_button(_("📌 Line it up"), Action.LINE_UP, match, view.round, pack(turn.steps))
    return Redirect(text, [[offer]])
