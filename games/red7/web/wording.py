"""Red7 in words. Chats, pictures and pages each write a card in their own way."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext

from games.core.game import CHOSEN, Cause
from games.red7 import Actions, Card, Colour, Rules, Step, Verb
from games.red7.history import Turn


def colour(suit: Colour) -> str:
    names = {
        # Translators: A card's colour, and so the name of a rule. It stands alone, or after
        # "Rule:".
        Colour.RED: gettext_noop("Red"),
        Colour.ORANGE: gettext_noop("Orange"),
        Colour.YELLOW: gettext_noop("Yellow"),
        Colour.GREEN: gettext_noop("Green"),
        Colour.BLUE: gettext_noop("Blue"),
        Colour.INDIGO: gettext_noop("Indigo"),
        Colour.VIOLET: gettext_noop("Violet"),
    }
    return _(names[suit])


def meaning(rule: Colour) -> str:
    names = {
        # Translators: What a rule asks for. It stands alone, or after a colour and a colon.
        Colour.RED: gettext_noop("highest card"),
        Colour.ORANGE: gettext_noop("most of one number"),
        Colour.YELLOW: gettext_noop("most of one colour"),
        Colour.GREEN: gettext_noop("most even cards"),
        Colour.BLUE: gettext_noop("most different colours"),
        Colour.INDIGO: gettext_noop("longest run"),
        Colour.VIOLET: gettext_noop("most cards below 4"),
    }
    return _(names[rule])


def in_a_word() -> dict[Colour, str]:
    return {
        Colour.RED: pgettext("a rule, in 7 letters", "Highest"),
        Colour.ORANGE: pgettext("a rule, in 7 letters", "Number"),
        Colour.YELLOW: pgettext("a rule, in 7 letters", "Colour"),
        Colour.GREEN: pgettext("a rule, in 7 letters", "Even"),
        Colour.BLUE: pgettext("a rule, in 7 letters", "Variety"),
        Colour.INDIGO: pgettext("a rule, in 7 letters", "Run"),
        Colour.VIOLET: pgettext("a rule, in 7 letters", "Below 4"),
    }


def points(number: int) -> str:
    # Translators: Points, on a crowded button.
    return ngettext("%d pt", "%d pts", number) % number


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
        Verb.PLAY: gettext_noop("played %(card)s"),
        Verb.TAKE: gettext_noop("took %(card)s away"),
        Verb.CANVAS: gettext_noop("shed %(card)s to the canvas"),
        Verb.DECK: gettext_noop("shed %(card)s to the deck"),
        Verb.DISCARD: gettext_noop("discarded %(card)s"),
        Verb.END: gettext_noop("ended the turn"),
        Verb.PASS: gettext_noop("gave up the round"),
        Verb.RESIGN: gettext_noop("left the match"),
    }
    return _(told[step.verb]) % {"card": card(step.card) if step.card else ""}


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
    if last is Verb.RESIGN or (last is Verb.PASS and cause in CHOSEN):
        told.append(deed(turn.steps[-1], card))
    elif turn.out:
        told.append(_("went out"))
    return told or [deed(turn.steps[-1], card)]
