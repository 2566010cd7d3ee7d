"""What comes with a table: how it stands, how it came to, and what its player can do."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import get_language

from bot.red7 import plans, story
from bot.red7.app import tree
from bot.red7.app.scenes import scene
from bot.red7.board import Table
from bot.red7.choices import giving_up
from bot.ui import status
from games.common import locales
from games.core.game import Cause
from games.core.reading import Json
from games.matches import queries
from games.red7 import Card
from games.red7.cards import Cards, highest_first, names
from games.red7.history import Turn
from games.red7.position import Phase
from games.red7.web import wording

# How many turns are played back: of this round, and of the one whose end was missed.
MOST_NOW, MOST_BEFORE = 4, 2


def of(table: Table) -> Json:
    match, view = table.match, table.view
    assert view.seat is not None
    departures, missed = status.departures(table), queries.missed(table)
    draft = tree.draft_at(table)
    begins = draft is not None and view.turn == view.seat and view.phase is Phase.START
    beats = []
    for past in missed[-1:]:
        beats += _beats(past, MOST_BEFORE, departures)
        beats.append({"at": past.until, "scene": scene(past.view, past.history, departures)})
    beats += _beats(table, MOST_NOW, departures)
    question, _brief, answer = giving_up(view) if begins else ("", "", "")
    return {
        "scene": scene(view, table.history, departures),
        "hand": "" if view.seat in view.out else names(view.hand),
        "scored": view.rules.advanced,
        "target": view.target,
        "log": [line for each in (*missed, table) for line in _log(each)],
        "beats": beats,
        "choices": draft and tree.grown(draft, tree.WITH_THE_TABLE),
        "giveUp": {"question": question, "answer": answer} if begins else None,
        "note": plans.dropped(match.seating[view.seat]) if begins else None,
    }


def _beats(table: Table, most: int, departures: Sequence[str]) -> list[Json]:
    """The table before each turn that is news. `at` is the match's step count by then."""
    history, news = table.history, table.unseen[-most:]
    if news and news[0][0].seat == table.seat and news[0][1] == Cause.PLAYER:
        news = news[1:]  # they have made that one themselves
    return [
        {
            "at": table.closing_step(turn) + 1 - len(turn.steps),
            "scene": scene(turn.before, history[:index], departures),
        }
        for index, (turn, _cause) in enumerate(news, len(history) - len(news))
    ]


def _log(table: Table) -> list[Json]:
    view, language, seen = table.view, get_language(), len(table.turns) - len(table.unseen)
    lines = [
        {
            "round": table.round,
            "at": table.closing_step(turn) + 1,
            "seat": turn.seat,
            **_told(turn, cause, language),
            "news": index >= seen and (turn.seat != table.seat or cause != Cause.PLAYER),
        }
        for index, (turn, cause) in enumerate(table.turns)
    ]
    if view.turn is None and view.rules.advanced:
        words, brief = story.won(view, _cards)
        won = {"seat": story.winner(view), "words": words, "brief": brief}
        lines.append(lines[-1] | won | {"news": True, "won": True})
    return lines


@lru_cache(maxsize=2048)
def _told(turn: Turn, cause: Cause, _language: str) -> dict[str, str]:
    words = locales.listed(wording.deeds(turn, cause, _card))
    return {"words": words, "brief": story.briefly(turn, cause, card=_card)}


def _card(card: Card) -> str:
    """The script draws a card in its place."""
    return f"[{card}]"


def _cards(cards: Cards) -> str:
    return " ".join(map(_card, highest_first(cards)))
