"""Why a turn is not allowed or a card not offered, and what to do instead."""

from django.utils.translation import gettext as _

from bot.red7 import hearts
from bot.red7.why import verdict
from bot.ui.screen import lines
from games.red7 import Actions, Card, Draft, IllegalStep, Reason, Step, Verb, View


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


def why_not(view: View, card: Card, names: list[str]) -> str:
    """For a card in the mover's hand that begins no turn worth offering."""
    draft, said = Draft.of(view), {"card": hearts.card(card)}
    discard = Step(Verb.DISCARD, card)
    if any(choice.steps == (discard,) for choice in draft.choices()):
        instead = _("You can discard it, though: you lead under %s.") % hearts.rule(card.colour)
    else:
        instead = lines(
            _("If you discard it, the rule is %s:") % hearts.rule(card.colour),
            " ".join(verdict(view, card.colour, names)).rstrip(),
        )
    try:
        played = draft.then(Step(Verb.PLAY, card))
    except IllegalStep:
        barred = _("%(card)s may be played only in a turn that ends with you leading.") % said
        return lines(barred, instead)
    if played.position.phase.owes_action:
        outcome = _("After %(card)s and its action, no way to finish leaves you in the lead.")
        return lines(outcome % said, instead)
    return lines(
        _("With %(card)s on your palette you still do not lead:") % said,
        " ".join(verdict(played.seen, view.rule, names)).rstrip(),
        _("No discard after it would put you in the lead."),
        instead,
    )
