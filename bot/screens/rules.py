"""The rules in short, true for one set of options."""

from django.utils.translation import gettext as _

from bot.screens import words
from bot.screens.screen import Screen, bold, lines, paragraphs
from games import wording
from games.matches.clock import TIMINGS
from games.matches.options import Options, Timeouts
from games.players.models import Pace
from games.red7 import Actions, Colour, Ending, Rules, Scoring
from games.red7.rules import TARGETS


def choice(value: object) -> str:
    """An option's value as a person reads it."""
    names: dict[object, str] = {
        Scoring.ADVANCED: _("advanced"),
        Scoring.BASIC: _("basic"),
        Actions.OFF: _("off"),
        Actions.V1_3: _("on (v1.3)"),
        Actions.BOOKLET: _("booklet"),
        Ending.STANDARD: _("standard"),
        Ending.DECK: _("when the cards run short"),
        Ending.RESHUFFLE: _("only at the target"),
        Timeouts.CLAIM: _("claimed by an opponent"),
        Timeouts.AUTO: _("automatic"),
        **{pace: str(pace.label) for pace in Pace},
    }
    return names.get(value, str(value))


def summary(options: Options, players: int) -> str:
    scoring, actions = (
        wording.scoring(options.rules, players),
        wording.actions(options.rules.actions),
    )
    return lines(f"🎯 {scoring}", f"⚡ {actions}", f"⏳ {pace(options.pace)}")


def pace(which: Pace) -> str:
    timing = TIMINGS[which]
    if not timing.bank:
        return _("Open: no clock")
    return _("%(pace)s: %(bank)s each, plus %(top_up)s a turn") % {
        "pace": choice(which).capitalize(),
        "bank": words.duration(timing.bank),
        "top_up": words.duration(timing.top_up),
    }


def deadline() -> str:
    return _(
        "At a round's deadline scores stand, but whoever used over twice anyone's time is last."
    )


def rules(options: Options, players: int | None = None, title: str = "Red7") -> Screen:
    chosen = options.rules
    return Screen(
        paragraphs(
            lines(
                bold(_("The rules of %s") % title),
                _("Be leading at the end of your turn, or go out. The last player in wins."),
            ),
            _(
                "On your turn, <b>play</b> a card to your palette, <b>discard</b> one to change "
                "the rule to its colour, or do both in that order. You may discard only if you "
                "then lead."
            ),
            lines(*map(words.rule, Colour)),
            _(
                "Whoever has most cards that meet the rule leads; they are shown first. "
                "A tie goes to the highest of those cards: number first, then colour in the "
                "order above."
            ),
            _scoring(chosen, players),
            _actions(chosen.actions),
            _clock(options),
        )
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


def _clock(options: Options) -> str | None:
    if not TIMINGS[options.pace].bank:
        return None
    out = _("Out of time is out of the round; twice running, out of the match.")
    return f"⏳ {pace(options.pace)}. {out}"
