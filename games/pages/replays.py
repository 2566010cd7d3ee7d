"""Stepping through rounds. Only a match that is over shows its hands, its deck and its salt."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from games.catalogue import GAMES
from games.core.errors import GameError
from games.core.records import seal
from games.matches import queries
from games.matches.models import Match, Round
from games.matches.replay import replay
from games.pages import matches

LAST = 999  # more turns than any round has


def context(match: Match, round_number: int | None, turn: int | None) -> dict[str, Any]:
    """A round after so many turns. Without numbers, the end of the match."""
    assert match.ended_at is not None
    rounds = list(match.rounds.order_by("number"))
    number = round_number or len(rounds)
    if number > len(rounds):
        raise Http404
    broken = [each.number for each in rounds if not _matches_its_seal(each, match)]
    shown = {"salt": match.salt, "broken": broken, "round_number": number}
    if number in broken:
        return shown
    try:
        return shown | _frame(match, number, turn, len(rounds))
    except GameError:
        return shown


def earlier(match: Match, number: int, turn: int | None) -> dict[str, Any]:
    """A past round of a running match, as spectators saw it. By default its end."""
    rounds = match.rounds.count()
    if number > rounds:
        raise Http404
    if number == rounds:
        return matches.in_play(match)
    return _frame(match, number, turn, rounds) | {"round_number": number, "live": False}


def _matches_its_seal(dealt: Round, match: Match) -> bool:
    try:
        return seal(GAMES[match.game], dealt.deal, match.salt) == dealt.seal
    except GameError:
        return False


def _frame(match: Match, number: int, turn: int | None, rounds: int) -> dict[str, Any]:
    whole = queries.table(match, None, number)
    turn = len(whole.turns) if turn is None else min(turn, len(whole.turns))
    until = whole.closing_step(whole.history[turn - 1]) + 1 if turn else 0
    state, names = replay(match, number, until).state, queries.names(match)
    table = queries.table(match, None, number, until)
    before = (number, turn - 1) if turn else (number - 1, LAST)
    after = (number, turn + 1) if turn < len(whole.turns) else (number + 1, 0)
    if after[0] > rounds:
        status = _("The match is over.")
    elif state.result:
        status = matches.round_won(match, state.result, number)
    else:
        status = matches.to_play(names[state.turn or 0])
    return {
        "board": matches.board(table, state if match.ended_at else None),
        "status": status,
        "log": matches.log(whole, names),
        "turn": turn,
        "before": before if before[0] else None,
        "after": after if after[0] <= rounds else None,
    }
