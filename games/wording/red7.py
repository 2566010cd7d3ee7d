"""Red7 in words. Chats, pictures and pages each write a card in their own way."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.matches.models import Cause
from games.red7 import Actions, Card, Colour, Rules, Step, Verb
from games.red7.history import Turn


def colour(suit: Colour) -> str:
    return {
        Colour.RED: _("Red"),
        Colour.ORANGE: _("Orange"),
        Colour.YELLOW: _("Yellow"),
        Colour.GREEN: _("Green"),
        Colour.BLUE: _("Blue"),
        Colour.INDIGO: _("Indigo"),
        Colour.VIOLET: _("Violet"),
    }[suit]


def meaning(rule: Colour) -> str:
    return {
        Colour.RED: _("highest card"),
        Colour.ORANGE: _("most of one number"),
        Colour.YELLOW: _("most of one colour"),
        Colour.GREEN: _("most even cards"),
        Colour.BLUE: _("most different colours"),
        Colour.INDIGO: _("longest run"),
        Colour.VIOLET: _("most cards below 4"),
    }[rule]


def scoring(rules: Rules, players: int) -> str:
    if not rules.advanced:
        return _("Basic: one round")
    if target := rules.target_for(max(players, 2)):
        return (
            ngettext("Advanced: rounds to %d point", "Advanced: rounds to %d points", target)
            % target
        )
    return _("Advanced: rounds until the cards run short")


def edition(which: Actions) -> str:
    names = {Actions.OFF: _("off"), Actions.V1_3: _("on (v1.3)"), Actions.BOOKLET: _("booklet")}
    return names.get(which, which)


def actions(which: Actions) -> str:
    return _("Action cards: %s") % edition(which)


def deed(step: Step, card: Callable[[Card], str]) -> str:
    told = {
        Verb.PLAY: _("played %(card)s"),
        Verb.TAKE: _("took %(card)s away"),
        Verb.CANVAS: _("shed %(card)s to the canvas"),
        Verb.DECK: _("shed %(card)s to the deck"),
        Verb.DISCARD: _("discarded %(card)s"),
        Verb.END: _("ended the turn"),
        Verb.PASS: _("gave up the round"),
        Verb.RESIGN: _("left the match"),
    }
    return told[step.verb] % {"card": card(step.card) if step.card else ""}


def deeds(turn: Turn, cause: Cause, card: Callable[[Card], str]) -> list[str]:
    last = turn.steps[-1].verb
    told = [deed(step, card) for step in turn.steps if step.card]
    if turn.rule:
        told.append(_("made the rule %s") % colour(turn.rule))
    if turn.draws:
        told.append(_("drew a card") if turn.draws == 1 else _("drew two cards"))
    if cause == Cause.CLOCK:
        told.append(_("ran out of time"))
    elif cause == Cause.FORCED and last is not Verb.RESIGN:
        told.append(_("had no way to lead"))
    if last is Verb.RESIGN or (last is Verb.PASS and cause == Cause.PLAYER):
        told.append(deed(turn.steps[-1], card))
    elif turn.out:
        told.append(_("went out"))
    return told or [deed(turn.steps[-1], card)]
