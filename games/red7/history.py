"""A round's steps, gathered into the turns that everyone at the table saw."""

from dataclasses import dataclass, replace

from games.red7.cards import Cards, Colour
from games.red7.match import Match
from games.red7.steps import Step, Steps, Verb
from games.red7.view import View, view


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn, a turn so far, or a resignation. It holds nothing that is hidden."""

    seat: int
    steps: Steps
    last: int  # the index of its last step among the round's
    rule: Colour | None  # the new rule, if it changed
    draws: int
    out: bool
    before: View  # a spectator's
    palette: Cards  # its seat's afterwards, which no view shows if the seat went out


def play_on(match: Match, turns: tuple[Turn, ...], step: Step) -> tuple[Match, tuple[Turn, ...]]:
    played = match.apply(step)
    before, after = match.position, played.position
    seat = before.mover if step.seat is None else step.seat
    goes_on = bool(turns) and _goes_on(turns[-1]) and step.verb is not Verb.RESIGN
    turn = Turn(
        seat=seat,
        steps=(step,),
        last=turns[-1].last + 1 if turns else 0,
        rule=after.rule if after.rule != before.rule else None,
        draws=int(len(after.deck) < len(before.deck)),
        out=after.out != before.out,
        before=turns[-1].before if goes_on else view(match),
        palette=frozenset() if seat in before.out else after.palettes[seat],
    )
    return played, (*turns[:-1], _joined(turns[-1], turn)) if goes_on else (*turns, turn)


def _goes_on(turn: Turn) -> bool:
    verb = turn.steps[-1].verb
    return not verb.closes_turn and verb is not Verb.RESIGN


def _joined(first: Turn, rest: Turn) -> Turn:
    steps, rule = first.steps + rest.steps, rest.rule or first.rule
    return replace(rest, steps=steps, rule=rule, draws=first.draws + rest.draws)
