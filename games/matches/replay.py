"""From stored deals and steps to positions and records. All that is here holds hidden cards."""

from dataclasses import dataclass
from typing import Any

from games import game
from games.catalogue import GAMES
from games.matches.models import Cause, Match, Round, Step
from games.reading import Json
from games.records import Record


@dataclass(frozen=True)
class Replay:
    round: Round
    state: game.AnyState
    turns: list[tuple[Any, Cause]]
    until: int


def replay(match: Match, round_number: int | None = None, until: int | None = None) -> Replay:
    """A round, by default the latest, as it stood before step number `until`."""
    rounds, steps = _stored(match, round_number)
    state = GAMES[match.game].resume(match.options.rules, _written(rounds, steps))
    # Stopping at the step count that came with the match row keeps a reader's picture whole.
    until = match.step_count if until is None else until
    played = [step for step in steps[rounds[-1].pk] if step.number < until]
    for step in played:
        state = state.then(step.text)
    caused = [(turn, Cause(played[turn.last].cause)) for turn in state.history]
    return Replay(rounds[-1], state, caused, played[-1].number + 1 if played else 0)


def record(match: Match) -> Record:
    players = tuple(str(seat.player) for seat in match.seating)
    rounds, salt = _written(*_stored(match)), match.salt if match.ended_at else ""
    return Record(GAMES[match.game], match.rules, players, rounds, salt)


def exported(match: Match) -> Json:
    chat = match.group.telegram_id if match.group else None
    return record(match).to_json() | {"id": match.pk, "chat": chat}


def _stored(match: Match, last: int | None = None) -> tuple[list[Round], dict[int, list[Any]]]:
    rounds = list(match.rounds.order_by("number")[:last])
    steps: dict[int, list[Any]] = {each.pk: [] for each in rounds}
    rows = Step.objects.filter(round__in=list(steps)).order_by("number")
    for step in rows.values_list("round", "number", "text", "cause", named=True):
        steps[step.round].append(step)
    return rounds, steps


def _written(rounds: list[Round], steps: dict[int, list[Any]]) -> tuple[game.Round, ...]:
    return tuple(
        game.Round(each.deal, tuple(step.text for step in steps[each.pk]), each.seal, each.result)
        for each in rounds
    )
