"""Cards, rules and turns as HTML."""

from collections.abc import Iterable, Sequence

from django.utils.html import conditional_escape, escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games import wording
from games.matches.models import Cause
from games.red7 import Card, Rules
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


def card(one: Card) -> SafeString:
    return format_html(
        '<span class="card suit-{0}" role="img" aria-label="{2} {1}"><i>{0}</i><b>{1}</b></span>',
        one.colour,
        one.number,
        wording.colour(one.colour),
    )


def cards(some: Iterable[Card]) -> SafeString:
    return mark_safe(" ".join(map(card, highest_first(some))))


def summary(rules: Rules, players: int) -> list[str]:
    return [wording.scoring(rules, players), wording.actions(rules.actions)]


def deeds(turn: Turn, cause: Cause) -> SafeString:
    # They hold only our own phrases and cards.
    return listed([mark_safe(deed) for deed in wording.deeds(turn, cause, card)])
