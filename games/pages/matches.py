"""What anyone may see of a match at any time. Nothing here reads a deal or the salt."""

from hashlib import sha256
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.game import Result
from games.leagues.models import League
from games.matches import queries
from games.matches.models import Match, Status
from games.matches.queries import AnyTable
from games.pages import phrases
from games.pages.displays import DISPLAYS


def version(match: Match) -> str:
    """Changes when the page would, and is known without replaying anything."""
    shown = match.status, match.step_count, match.paused, match.rules, queries.names(match)
    return sha256(repr(shown).encode()).hexdigest()[:12]


def context(match: Match) -> dict[str, Any]:
    names, display, rules = queries.names(match), DISPLAYS[match.game], match.options.rules
    shown = {
        "match": match,
        "version": version(match),
        "league": League.objects.filter(
            public=True, seasons__rounds__fixtures__match=match
        ).first(),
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
    if match.status == Status.RUNNING:
        table, mover = queries.table(match), names[match.seating.index(match.mover_seat)]
        return shown | {
            "round_number": table.round,
            "board": display.board(table.view, names, None),
            "status": to_play(mover),
            "log": log(table, names),
        }
    return shown | _result(match, names) if match.begun_at else shown


def to_play(name: str) -> str:
    return phrases.filled(_("%s to play"), phrases.name(name))


def round_won(result: Result, names: list[str], number: int) -> str:
    phrase = ngettext(
        "%(name)s wins round %(round)d", "%(name)s win round %(round)d", len(result.winners)
    )
    return phrases.filled(phrase, name=_winners(result, names), round=number)


def log(table: AnyTable, names: list[str]) -> list[tuple[str, str]]:
    display = DISPLAYS[table.match.game]
    return [(names[turn.seat], display.deeds(turn, cause)) for turn, cause in table.turns]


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
