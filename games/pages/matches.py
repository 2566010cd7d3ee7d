"""What anyone may see of a match at any time. Nothing here reads a deal or the salt."""

from hashlib import sha256
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues.models import League
from games.matches import queries
from games.matches.models import Match, Status
from games.pages import boards, words
from games.red7.cards import parse_cards


def version(match: Match) -> str:
    """Changes when the page would, and is known without replaying anything."""
    shown = match.status, match.step_count, match.paused, match.rules, queries.names(match)
    return sha256(repr(shown).encode()).hexdigest()[:12]


def context(match: Match) -> dict[str, Any]:
    names = queries.names(match)
    rounds = match.rounds.order_by("number").values(
        "number", "seal", "winner", "scored_cards", "points"
    )
    shown = {
        "match": match,
        "version": version(match),
        "league": League.objects.filter(
            public=True, seasons__rounds__fixtures__match=match
        ).first(),
        "names": names,
        "facts": words.summary(match.options.rules, len(names)),
        "advanced": match.options.rules.advanced,
        "rounds": [
            {
                **each,
                "winner": None if each["winner"] is None else names[each["winner"]],
                "scored_cards": parse_cards(each["scored_cards"]),
            }
            for each in rounds
        ],
    }
    if match.status == Status.RUNNING:
        table = queries.table(match)
        return shown | {
            "board": boards.board(table.view, names),
            "log": boards.log(table.turns, names),
        }
    return shown | _result(match, names) if match.begun_at else shown


def _result(match: Match, names: list[str]) -> dict[str, Any]:
    placed = sorted(zip(match.seating, names, strict=True), key=lambda pair: pair[0].place or 5)
    winners = [words.name(name) for seat, name in placed if seat.place == 1]
    phrase = ngettext("%s wins the match", "%s share the match", len(winners))
    verdict = words.filled(phrase, words.listed(winners)) if winners else _("Called off.")
    return {"placed": placed, "verdict": verdict}
