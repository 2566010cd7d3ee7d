"""Why a typed turn is not allowed, and what to do instead."""

from django.utils.translation import gettext as _

from bot.red7 import hearts
from games.red7 import Actions, Draft, Reason, Step


def objection(code: Reason, draft: Draft, step: Step) -> str:
    """`draft` is the turn up to the step that was refused."""
    said = {
        "card": hearts.card(step.card) if step.card else "",
        "hand": hearts.cards(draft.seen.hand) or _("nothing"),
        "rule": hearts.rule(step.card.colour) if step.card else "",
    }
    if code is Reason.NOT_IN_HAND and draft.draws:
        return _("Play the 3 first, to see what you draw. Then discard, or /end.")
    if code is Reason.NO_SUCH_ACTION and draft.view.rules.actions is Actions.OFF:
        return _("This match has no action cards. Play a card, discard one, or do both.")
    texts = {
        Reason.ROUND_OVER: _("A discard, end or pass closes your turn, so it must come last."),
        Reason.NOT_IN_HAND: _("You don't hold that card. You have %(hand)s."),
        Reason.ALREADY_PLAYED: _("You have played a card. Now discard one, or end your turn."),
        Reason.NOTHING_PLAYED: _("Play a card first. To give up the round, send /pass."),
        Reason.PLAY_OWED: _("A 5 plays another card. Add “play” and a card from your hand."),
        Reason.TAKE_OWED: _("A 1 takes a card. Add “take” and a card from another palette."),
        Reason.SHED_OWED: _("A 7 sheds a card. Add “canvas” or “deck” and one from your palette."),
        Reason.NO_SUCH_ACTION: _(
            "No action is open there: “take” goes with a 1, “canvas” and “deck” with a 7."
        ),
        Reason.CANNOT_TAKE: _(
            "Your 1 cannot take that card. /rules says which palettes it can take from."
        ),
        Reason.CANNOT_SHED: _("Your 7 cannot shed that card. Choose another from your palette."),
        Reason.CANVAS_ONLY: _("In this edition a 7 sheds only to the canvas. Write “canvas”."),
        Reason.WOULD_NOT_LEAD: _(
            "You would not lead under %(rule)s, so %(card)s cannot go to the canvas. "
            "The buttons under your /hand show what works."
        ),
        Reason.MUST_LEAD: _(
            "That action card may be played only in a turn that ends with you leading. "
            "The buttons under your /hand show what works."
        ),
    }
    return texts[code] % said
