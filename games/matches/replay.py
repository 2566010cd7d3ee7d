"""From stored deals and steps to positions and records. All that is here holds hidden cards."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games import prepared
from games.catalogue import GAMES
from games.core import game
from games.core.game import Cause
from games.core.reading import Json
from games.core.records import Record
from games.matches.models import Match, Round, Step


@dataclass(frozen=True)
class Replay:
    round: Round
    state: game.AnyState
    turns: list[tuple[Any, Cause]]
    until: int


class _Step(NamedTuple):
    round: int
    number: int
    text: str
    cause: str


def replay(match: Match, round_number: int | None = None, until: int | None = None) -> Replay:
    """A round, by default the latest, as it stood before step number `until`."""
    key = match.step_count, round_number, until
    if key not in match.replays:
        # Stopping at the step count that came with the match row keeps a reader's picture whole.
        until = match.step_count if until is None else until
        match.replays[key] = _replay(match, round_number, until)
    found: Replay = match.replays[key]
    return found


def _replay(match: Match, round_number: int | None, until: int) -> Replay:
    rounds, steps = _stored(match, round_number)
    last = rounds[-1].pk
    played = steps[last] = [step for step in steps[last] if step.number < until]
    state = _state(match.game, match.options.rules, _written(rounds, steps))
    caused = [(turn, Cause(played[turn.last].cause)) for turn in state.history]
    return Replay(rounds[-1], state, caused, played[-1].number + 1 if played else 0)


# A turn looks at one position several times. The key is all that was read from the database,
# so neither a rollback nor another process can make an entry wrong.
@lru_cache(maxsize=256)
def _state(name: str, rules: object, rounds: tuple[game.WrittenRound, ...]) -> game.AnyState:
    state = GAMES[name].resume(rules, rounds)
    for step in rounds[-1].steps:
        state = state.then(step)
    return state


def record(match: Match) -> Record:
    players = tuple(str(seat.player) for seat in match.seating)
    rounds, salt = _written(*_stored(match)), match.salt if match.ended_at else ""
    return Record(GAMES[match.game], match.rules, players, rounds, salt)


def exported(match: Match) -> Json:
    chat = match.group.telegram_id if match.group else None
    return record(match).to_json() | {"id": match.pk, "chat": chat}


def _stored(match: Match, last: int | None = None) -> tuple[list[Round], dict[int, list[_Step]]]:
    rounds = _rounds(match.pk)[:last]
    steps: dict[int, list[_Step]] = {each.pk: [] for each in rounds}
    for step in map(_Step._make, _steps(match.pk)):
        if step.round in steps:
            steps[step.round].append(step)
    return rounds, steps


@prepared.select
def _rounds(match: int) -> QuerySet[Round]:
    return Round.objects.filter(match=match).order_by("number")


@prepared.select
def _steps(match: int) -> QuerySet[Step, tuple[Any, ...]]:
    return Step.objects.filter(round__match=match).order_by("number").values_list(*_Step._fields)


def _written(rounds: list[Round], steps: dict[int, list[_Step]]) -> tuple[game.WrittenRound, ...]:
    return tuple(
        game.WrittenRound(
            each.deal, tuple(step.text for step in steps[each.pk]), each.seal, each.result
        )
        for each in rounds
    )
