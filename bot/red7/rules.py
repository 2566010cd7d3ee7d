"""The rules in short, true for one set of options."""

from django.utils.translation import gettext as _

from bot.red7 import hearts
from bot.ui.presenter import Dial
from bot.ui.screen import lines, paragraphs
from games.core.game import MIN_PLAYERS
from games.red7 import Actions, Colour, Ending, Rules, Scoring
from games.red7.rules import TARGETS
from games.red7.web import wording


def summary(rules: Rules, players: int) -> str:
    return lines(f"🎯 {wording.scoring(rules, players)}", f"⚡ {wording.actions(rules.actions)}")


def dials(rules: Rules) -> list[Dial]:
    scorings = {Scoring.ADVANCED: _("advanced"), Scoring.BASIC: _("basic")}
    editions = {edition: wording.edition(edition) for edition in Actions}
    endings = {
        Ending.STANDARD: _("standard"),
        Ending.DECK: _("when the cards run short"),
        Ending.RESHUFFLE: _("only at the target"),
    }
    shown = [
        Dial(_("Scoring: %s"), "scoring", rules.scoring, scorings),
        Dial(_("Action cards: %s"), "actions", rules.actions, editions),
    ]
    if rules.advanced:
        shown.append(Dial(_("Ending: %s"), "ending", rules.ending, endings))
    if rules.target_for(MIN_PLAYERS):
        targets = {target: target for target in ("auto", "10", "20", "30")}
        shown.append(Dial(_("Target: %s"), "target", str(rules.target or "auto"), targets))
    return shown


def in_short(rules: Rules, players: int | None) -> str:
    return paragraphs(
        _("Be leading at the end of your turn, or go out. The last player in wins."),
        _(
            "On your turn, <b>play</b> a card to your palette, <b>discard</b> one to change "
            "the rule to its colour, or do both in that order. You may discard only if you "
            "then lead."
        ),
        lines(*map(hearts.rule, Colour)),
        _(
            "Whoever has most cards that meet the rule leads; they are shown first. "
            "A tie goes to the highest of those cards: number first, then colour in the "
            "order above."
        ),
        _scoring(rules, players),
        _actions(rules.actions),
    )


def _scoring(chosen: Rules, players: int | None) -> str:
    if not chosen.advanced:
        return _("The match is one round.")
    if players or chosen.target:
        target = str(chosen.target_for(players or 2))
    else:
        target = _("%(two)d (%(three)d with three players, %(four)d with four)") % dict(
            zip(("two", "three", "four"), TARGETS.values(), strict=True)
        )
    ending = {
        Ending.STANDARD: _("The match ends at %(target)s points, or when too few cards are left."),
        Ending.DECK: _("The match ends when too few cards are left."),
        Ending.RESHUFFLE: _("The match ends at %(target)s points; if cards run short, all return."),
    }[chosen.ending] % {"target": target}
    return paragraphs(
        _("Discard a number higher than the size of your palette, and you <b>draw</b> a card."),
        _("A round's winner <b>scores</b> the cards that meet the rule, which leave the game.")
        + f" {ending} "
        + _("The highest score wins."),
    )


def _actions(actions: Actions) -> str | None:
    if actions is Actions.OFF:
        return None
    one = _("1: put a card from a palette at least as large as yours on the deck.")
    seven = _("7: shed a card from your palette to the deck, or to the canvas if you then lead.")
    must = _("You may play a 1 only in a turn that ends with you leading.")
    if actions is Actions.V1_1:
        one = _("1: put a card from another palette of two or more on the deck.")
        seven = _("7: shed another card from your palette to the canvas, if you then lead.")
        must = ""
    elif actions is Actions.V1_3:
        seven = _("7: shed a card from your palette to the deck or the canvas.")
        must = _("You may play a 1 or a 7 only in a turn that ends with you leading.")
    return lines(
        _("An odd card played to your palette has an <b>action</b>, which you must do if you can:"),
        one,
        _("3: draw a card."),
        _("5: play another card."),
        seven,
        must,
    )
