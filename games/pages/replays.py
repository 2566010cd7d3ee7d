"""A match that is over, with nothing hidden any more: every hand, the deck and the salt."""

from dataclasses import replace
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from games import red7
from games.matches import queries
from games.matches.models import Match, Round
from games.matches.replay import replay
from games.pages import boards
from games.red7.record import read_deal
from games.red7.seals import seal

LAST = 999  # more turns than any round has


def context(match: Match, round_number: int | None, turn: int | None) -> dict[str, Any]:
    """A round after so many turns. Without numbers, the end of the match."""
    assert match.ended_at is not None
    rounds = list(match.rounds.order_by("number"))
    number = round_number or len(rounds)
    if number > len(rounds):
        raise Http404
    broken = [each.number for each in rounds if not _matches_its_seal(each, match.salt)]
    shown = {"salt": match.salt, "broken": broken, "round_number": number}
    if number in broken:
        return shown
    try:
        return shown | _frame(match, number, LAST if turn is None else turn, len(rounds))
    except red7.Red7Error:
        return shown


def _matches_its_seal(dealt: Round, salt: str) -> bool:
    try:
        return seal(read_deal(dealt.deal), salt) == dealt.seal
    except red7.Red7Error:
        return False


def _frame(match: Match, number: int, turn: int, rounds: int) -> dict[str, Any]:
    whole = queries.table(match, None, number)
    turn = min(turn, len(whole.turns))
    until = whole.closing_step(whole.history[turn - 1]) + 1 if turn else 0
    state, names = replay(match, number, until).state, queries.names(match)
    before = (number, turn - 1) if turn else (number - 1, LAST)
    after = (number, turn + 1) if turn < len(whole.turns) else (number + 1, 0)
    board = boards.board(red7.view(state), names, state.position.hands)
    if after[0] > rounds:
        board = replace(board, status=_("The match is over."))
    return {
        "board": board,
        "deck": state.position.deck,
        "log": boards.log(whole.turns, names),
        "turn": turn,
        "before": before if before[0] else None,
        "after": after if after[0] <= rounds else None,
    }
