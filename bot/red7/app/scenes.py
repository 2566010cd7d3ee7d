"""A table at one moment, as the script draws it."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import get_language

from games.core.reading import Json
from games.red7 import Colour, View, stakes
from games.red7.cards import Cards, names
from games.red7.history import Turn
from games.red7.web import felt, wording


def scene(view: View, turns: Sequence[Turn], departures: Sequence[str]) -> Json:
    """The view is the one that those turns have led to."""
    return {
        "round": view.round,
        "layout": layout(felt.after(view, turns)),
        "rule": view.rule,
        "canvas": str(felt.canvas(turns) or ""),
        "turn": view.turn,
        "out": [felt.out(view, seat, departures) for seat in range(len(view.palettes))],
        "scores": view.standing.scores,
        "held": view.hand_sizes,
        "deck": view.deck_size,
        "top": str(view.deck_top[0]) if view.deck_top else "",
    }


def layout(view: View) -> Json:
    """The palettes under all seven rules, and so all that a discard can lead to."""
    language, leads = get_language(), {}
    for rule in Colour:
        seat, counting, points, match_point = stakes.lead(view, rule)
        leads[rule] = seat, _names(counting), points, _worth(points, language), match_point
    return {"palettes": list(map(_names, view.palettes)), "leads": leads}


@lru_cache(maxsize=4096)
def _names(cards: Cards) -> str:
    return names(cards)


@lru_cache(maxsize=512)
def _worth(points: int, _language: str) -> str:
    return wording.points(points) if points else ""
