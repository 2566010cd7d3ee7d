"""Cards, rules and turns as HTML. The phrases are the bot's, so each is translated once."""

from collections.abc import Iterable, Sequence

from django.utils.html import conditional_escape, escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.matches.models import Cause
from games.red7 import Actions, Card, Colour, Rules, Step, Verb
from games.red7.cards import highest_first
from games.red7.history import Turn


def filled(phrase: str, *one: object, **named: object) -> SafeString:
    """A translated phrase with its placeholders filled. Whatever is not yet HTML is escaped."""

    def safe(part: object) -> object:
        return part if isinstance(part, int) else conditional_escape(str(part))

    parts = tuple(map(safe, one)) or {key: safe(part) for key, part in named.items()}
    return mark_safe(escape(phrase) % parts)


def name(text: str) -> SafeString:
    # A name could close the isolation itself, and turn the rest of the line around.
    plain = text.translate(dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
    return format_html("<bdi>{}</bdi>", plain)


def listed(parts: Sequence[str]) -> SafeString:
    most = format_html_join(", ", "{}", ((part,) for part in parts[:-1] or parts))
    return filled(_("%(most)s and %(last)s"), most=most, last=parts[-1]) if parts[1:] else most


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


def card(one: Card) -> SafeString:
    return format_html(
        '<span class="card suit-{0}" role="img" aria-label="{2} {1}"><i>{0}</i><b>{1}</b></span>',
        one.colour,
        one.number,
        colour(one.colour),
    )


def cards(some: Iterable[Card]) -> SafeString:
    return mark_safe(" ".join(map(card, highest_first(some))))


def summary(rules: Rules, players: int) -> list[str]:
    if not rules.advanced:
        scoring = _("Basic: one round")
    elif target := rules.target_for(max(players, 2)):
        phrase = ngettext("Advanced: rounds to %d point", "Advanced: rounds to %d points", target)
        scoring = phrase % target
    else:
        scoring = _("Advanced: rounds until the cards run short")
    edition = {Actions.OFF: _("off"), Actions.V1_3: _("on (v1.3)"), Actions.BOOKLET: _("booklet")}
    return [scoring, _("Action cards: %s") % edition.get(rules.actions, rules.actions)]


def deeds(turn: Turn, cause: Cause) -> SafeString:
    last = turn.steps[-1].verb
    told: list[str] = [_deed(step) for step in turn.steps if step.card]
    if turn.rule:
        told.append(_("made the rule %s") % colour(turn.rule))
    if turn.draws:
        told.append(_("drew a card") if turn.draws == 1 else _("drew two cards"))
    if cause == Cause.CLOCK:
        told.append(_("ran out of time"))
    elif cause == Cause.FORCED and last is not Verb.RESIGN:
        told.append(_("had no way to lead"))
    if last is Verb.RESIGN or (last is Verb.PASS and cause == Cause.PLAYER):
        told.append(_deed(turn.steps[-1]))
    elif turn.out:
        told.append(_("went out"))
    return listed(told or [_deed(turn.steps[-1])])


def _deed(step: Step) -> SafeString:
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
    return filled(told[step.verb], card=card(step.card) if step.card else "")
