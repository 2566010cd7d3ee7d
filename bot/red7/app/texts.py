"""The script's words, and the markup that it fills."""

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.game import MOST_LINED_UP
from games.red7 import Colour
from games.red7.web import display, felt, wording


def for_the_script() -> dict[str, str]:
    markup = render_to_string("red7/seated.html", {"board": felt.blank()})
    return {
        "markup": " ".join(markup.split()),
        "card": display.CARD,
        **{f"colour-{rule}": wording.colour(rule) for rule in Colour},
        **{f"rule-{rule}": wording.meaning(rule) for rule in Colour},
        **_table(),
        **_prompts(),
        **_notes(),
        **_buttons(),
    }


def _table() -> dict[str, str]:
    return {
        "you": _("You"),
        "round": _("Round %(number)s"),
        "dealt": _("The round is dealt."),
        "leads": _("%(name)s leads with %(cards)s."),
        "youLead": _("You lead with %(cards)s."),
        "nobodyLeads": _("Nobody has such a card, so nobody leads."),
        "explained": _("%(colour)s: %(meaning)s."),
        "step-play": _("play %s"),
        "step-take": _("take %s"),
        "step-canvas": _("shed %s to the canvas"),
        "step-deck": _("shed %s to the deck"),
        "step-discard": _("discard %s"),
    }


def _prompts() -> dict[str, str]:
    return {
        "start": _("End your turn in the lead. Cards with a tick can keep you in."),
        "onlyGambles": _("No card is sure to keep you in. A 3 may draw one that does."),
        "hopeless": _("Nothing keeps you in from here."),
        "play": _("The 5 plays another card. Which?"),
        "take": _("The 1 takes another player's card to the deck. Which?"),
        "shed": _("The 7 sheds one of your palette's cards. On the canvas it sets the rule."),
        "to-play-discard": _("Tap your palette to play it, or the canvas to change the rule."),
        "to-play": _("Tap your palette to play it."),
        "to-discard": _("Tap the canvas to change the rule."),
        "to-canvas": _("Tap the canvas to change the rule."),
        "to-canvas-deck": _("Tap the canvas to change the rule, or the deck."),
        "barred": _("That is allowed only if you then lead."),
        "unfetched": _("The connection is lost. Tap again to try once more."),
        "behind": _("You do not lead yet. Discard a card with a tick."),
        "needless": _("A card with a tick would keep you in. To go out all the same, tap again."),
        "mayDiscard": _("You may also discard a card."),
        "draws": _("The discard draws a card."),
        "draw": _("The 3 draws a card, and then you finish your turn. You cannot undo this."),
        "gamble": _("You stay in only if you draw a colour you lead under. You cannot undo this."),
        "waiting": _("Tap a card to line up your next turn."),
        "plan": _("It is played only if it keeps you in when your turn comes."),
        "plans": _("The first of these that keeps you in is played when your turn comes."),
        "full": ngettext(
            "You can line up %d turn at most. Withdraw one first.",
            "You can line up %d turns at most. Withdraw one first.",
            MOST_LINED_UP,
        )
        % MOST_LINED_UP,
        "out": _("Out of this round"),
        "dealtIn": _("You will be dealt in again next round."),
        "over": _("The match is over."),
        "skip": _("Tap to skip."),
    }


def _notes() -> dict[str, str]:
    """On a card, and on the places where it can go."""
    return {
        "mark-safe": _("can keep you in"),
        "mark-gamble": _("a gamble"),
        "mark-out": _("does not lead"),
        "mark-barred": _("not allowed"),
        "then-stay": _("you lead"),
        "then-lead-and-draw": _("you lead and draw"),
        "then-close": _("needs a discard"),
        "then-take": _("then take a card"),
        "then-draw": _("then draw a card"),
        "then-play": _("then play another"),
        "then-shed": _("then shed a card"),
        # Translators: A verb: to put a card on one's palette.
        "verb-play": _("Play"),
        # Translators: A verb: to put a card on the canvas.
        "verb-discard": _("Discard"),
        # Translators: A verb: a 7 removes a card from its own palette.
        "verb-canvas": _("Shed"),
        "verb-deck": _("Shed"),
    }


def _buttons() -> dict[str, str]:
    return {
        "end": _("End turn"),
        "end-stay": _("End turn: you lead"),
        "end-out": _("End turn and go out"),
        "end-lose": _("End turn and lose the match"),
        "draw-draw": _("Play it and draw"),
        "draw-gamble": _("Take the gamble"),
        "draw-out": _("Play it and go out"),
        "draw-lose": _("Play it and lose the match"),
        "lineUp": _("Line up this turn"),
        "lineUpAnyway": _("Line up, if it leads by then"),
        "withdraw": _("Withdraw: %s"),
    }
