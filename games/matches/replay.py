"""From stored deals and steps to positions and records. All that is here holds hidden cards."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from games.catalogue import GAMES
from games.core.game import AnyState, Cause, WrittenRound
from games.core.reading import Json
from games.core.records import Record
from games.matches.models import Match, Round, Step

MOST_OF_A_VERSION = 4  # a visitor who steps through a match must not fill the memory


@dataclass(frozen=True)
class Replay:
    round: Round
    state: AnyState
    causes: tuple[Cause, ...]  # of the round's steps
    until: int

    @property
    def turns(self) -> list[tuple[Any, Cause]]:
        return [(turn, self.causes[turn.last]) for turn in self.state.history]


class _Step(NamedTuple):
    round: int
    number: int
    text: str
    cause: str


# A version is random, so neither a rollback nor another process can make an entry wrong.
@lru_cache(maxsize=512)
def _known(match: int, version: str) -> dict[tuple[int | None, int | None], Replay]:
    return {}


def remember(match: Match, latest: Replay) -> None:
    _known(match.pk, match.version)[None, None] = latest


def replay(match: Match, round_number: int | None = None, until: int | None = None) -> Replay:
    """A round, by default the latest, as it stood before step number `until`."""
    known = _known(match.pk, match.version)
    if found := known.get((round_number, until)):
        return found
    rounds, steps = _stored(match)
    whole = sum(map(len, steps.values())) == match.step_count
    rounds = rounds[:round_number]
    # Stopping at the step count that came with the match row keeps a reader's picture whole.
    end, last = match.step_count if until is None else until, rounds[-1].pk
    played = steps[last] = [step for step in steps[last] if step.number < end]
    state = GAMES[match.game].resume(match.options.rules, _written(rounds, steps))
    for step in played:
        state = state.then(step.text)
    causes = tuple(Cause(step.cause) for step in played)
    found = Replay(rounds[-1], state, causes, played[-1].number + 1 if played else 0)
    if whole and len(known) < MOST_OF_A_VERSION:
        known[round_number, until] = found
    return found


def record(match: Match) -> Record:
    players = tuple(str(seat.player) for seat in match.seating)
    rounds, salt = _written(*_stored(match)), match.salt if match.ended_at else ""
    return Record(GAMES[match.game], match.rules, players, rounds, salt)


def exported(match: Match) -> Json:
    chat = match.group.telegram_id if match.group else None
    return record(match).to_json() | {"id": match.pk, "chat": chat}


def _stored(match: Match) -> tuple[list[Round], dict[int, list[_Step]]]:
    rounds = list(Round.objects.filter(match=match.pk).order_by("number"))
    steps: dict[int, list[_Step]] = {each.pk: [] for each in rounds}
    rows = Step.objects.filter(round__in=steps).order_by("number").values_list(*_Step._fields)
    for step in map(_Step._make, rows):
        steps[step.round].append(step)
    return rounds, steps


def _written(rounds: list[Round], steps: dict[int, list[_Step]]) -> tuple[WrittenRound, ...]:
    return tuple(
        WrittenRound(each.deal, tuple(step.text for step in steps[each.pk]), each.seal, each.result)
        for each in rounds
    )
