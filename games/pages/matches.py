"""What anyone may see of a match at any time. Nothing here reads a deal or the salt."""

from collections.abc import Collection
from hashlib import sha256
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import locales, phrases
from games.common.display import SHORT_NAME, Shown
from games.core.game import AnyState, Result
from games.leagues.models import League
from games.matches import queries
from games.matches.models import Match
from games.matches.queries import AnyTable
from games.pages.catalogue import DISPLAYS


def version(match: Match) -> str:
    """Changes when the page would, and is known without replaying anything."""
    seats = [(seat.player_id, seat.player.name, seat.place) for seat in match.seating]
    shown = match.game, match.status, match.step_count, match.paused, match.rules, seats
    return sha256(repr(shown).encode()).hexdigest()[:12]


def versions(keys: Collection[str]) -> dict[str, str]:
    """By page key, for the matches that are under way."""
    found = Match.objects.filter(page_key__in=keys, ended_at=None)
    return {match.page_key: version(match) for match in found}


def context(match: Match) -> dict[str, Any]:
    names, display, rules = queries.names(match), DISPLAYS[match.game], match.options.rules
    shown = {
        "match": match,
        "version": version(match),
        "league": League.objects.filter(
            public=True, seasons__rounds__fixtures__match=match
        ).first(),
        "live": match.ended_at is None,
        "terms": display.terms(),
        "names": names,
        "sides": _sides(match, names),
        "facts": display.facts(rules, len(names)),
        "keeps_score": display.keeps_score(rules),
        "board_template": display.template,
        "rounds": [
            {
                "number": each.number,
                "seal": each.seal,
                "winners": _winners(each.result, names),
                "points": each.points,
                "scored": display.scored(each.scored),
            }
            for each in match.rounds.order_by("number").defer("deal")
        ],
    }
    return shown | _result(match, names) if match.begun_at and match.ended_at else shown


def board(table: AnyTable, opened: AnyState | None = None) -> object:
    match = table.match
    shown = Shown(
        table.view,
        table.history,
        queries.names(match),
        queries.names(match, SHORT_NAME),
        [queries.departure(seat) for seat in match.seating],
        opened,
    )
    return DISPLAYS[match.game].board(shown)


def in_play(match: Match) -> dict[str, Any]:
    """The table, and the end of the round before: the next is dealt in the same instant."""
    names, table = queries.names(match), queries.table(match)
    shown = {
        "round_number": table.round,
        "board": board(table),
        "status": to_play(names[match.seating.index(match.mover_seat)]),
        "log": log(table, names),
    }
    before = match.rounds.filter(number=table.round - 1).defer("deal").first()
    if before and before.result:
        final = queries.table(match, None, before.number)
        shown["ended"] = {
            "number": before.number,
            "board": board(final),
            "status": round_won(match, before.result, before.number),
            "log": log(final, names),
        }
    return shown


def to_play(name: str) -> str:
    return phrases.filled(_("%s to play"), phrases.name(name))


def round_won(match: Match, result: Result, number: int) -> str:
    phrase = DISPLAYS[match.game].round_won(len(result.winners))
    return phrases.filled(phrase, name=_winners(result, queries.names(match)), round=number)


def log(table: AnyTable, names: list[str]) -> list[str]:
    display = DISPLAYS[table.match.game]
    who = [format_html("<strong>{}</strong>", phrases.name(name)) for name in names]
    return [
        phrases.filled(locales.did(), name=who[turn.seat], deeds=display.deeds(turn, cause))
        for turn, cause in table.turns
    ]


def _sides(match: Match, names: list[str]) -> list[list[str]]:
    """Nobody has a partner until the seats are drawn."""
    if match.begun_at is None:
        return [[name] for name in names]
    return [[names[seat] for seat in side] for side in match.options.game.sides(len(names))]


def _winners(result: Result | None, names: list[str]) -> str:
    return phrases.listed([phrases.name(names[seat]) for seat in result.winners]) if result else ""


def _result(match: Match, names: list[str]) -> dict[str, Any]:
    placed = sorted(zip(match.seating, names, strict=True), key=lambda pair: pair[0].place or 5)
    winners = [phrases.name(name) for seat, name in placed if seat.place == 1]
    phrase = ngettext("%s wins the match", "%s win the match", len(winners))
    verdict = phrases.filled(phrase, phrases.listed(winners)) if winners else _("Called off.")
    return {"placed": placed, "verdict": verdict}
