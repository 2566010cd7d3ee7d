"""Cards and rules in a message: a heart of their colour, and always their letter."""

from collections.abc import Iterable

from games.common import locales
from games.red7 import Card, Colour
from games.red7.cards import highest_first
from games.red7.web import wording

HEARTS = dict(zip(Colour, ["❤️", "🧡", "💛", "💚", "🩵", "💙", "💜"], strict=True))


def card(one: Card) -> str:
    return f"{HEARTS[one.colour]}{one}"


def cards(some: Iterable[Card]) -> str:
    # The joiner keeps a line from breaking between a heart and its card.
    return " ".join(f"{HEARTS[one.colour]}\N{WORD JOINER}{one}" for one in highest_first(some))


def meaning(which: Colour) -> str:
    text = wording.meaning(which)
    return f"{HEARTS[which]} {locales.capitalised(text)}"


def rule(which: Colour) -> str:
    return f"{HEARTS[which]} {wording.colour(which)}, {wording.meaning(which)}"
