"""Which steps the rules allow."""

from collections.abc import Iterator

from games.red7.cards import Card, highest_first
from games.red7.errors import IllegalStep, Reason
from games.red7.position import Phase, Position, advance
from games.red7.rules import Actions
from games.red7.steps import END, PASS, Step, Verb

_OWED = {Phase.PLAY: Reason.PLAY_OWED, Phase.TAKE: Reason.TAKE_OWED, Phase.SHED: Reason.SHED_OWED}


def apply(position: Position, step: Step) -> Position:
    """The position after the step. Raises IllegalStep."""
    if reason := _objection(position, step):
        raise IllegalStep(reason)
    return advance(position, step)


def legal_steps(position: Position) -> Iterator[Step]:
    """Every step that the mover may make next, those that lose included."""
    return (step for step in _candidates(position) if not _objection(position, step))


def _candidates(position: Position) -> list[Step]:
    if position.turn is None:
        return []
    hand = position.hands[position.turn]
    match position.phase:
        case Phase.START:
            return [*_each(Verb.PLAY, hand), *_each(Verb.DISCARD, hand), PASS]
        case Phase.PLAY:
            return [*_each(Verb.PLAY, hand), END]
        case Phase.TAKE:
            return _each(Verb.TAKE, position.takeable())
        case Phase.SHED:
            cards = position.sheddable()
            return [*_each(Verb.CANVAS, cards), *_each(Verb.DECK, cards)]
        case Phase.CLOSE | Phase.DRAWN:
            return [END, *_each(Verb.DISCARD, hand)]


def _each(verb: Verb, cards: frozenset[Card]) -> list[Step]:
    return [Step(verb, card) for card in highest_first(cards)]


def _objection(position: Position, step: Step) -> Reason | None:
    if position.turn is None:
        return Reason.ROUND_OVER
    if step.verb is Verb.RESIGN:
        return Reason.ACTION_OWED if position.phase.owes_action else None
    reason = _out_of_order(position, step.verb) or _wrong_card(position, step)
    if not reason and _breaks_promise_to_lead(position, step):
        return Reason.MUST_LEAD
    return reason


def _out_of_order(position: Position, verb: Verb) -> Reason | None:
    match position.phase, verb:
        case (
            (Phase.START, Verb.PLAY | Verb.DISCARD | Verb.PASS)
            | (Phase.PLAY, Verb.PLAY)
            | (Phase.TAKE, Verb.TAKE)
            | (Phase.SHED, Verb.CANVAS | Verb.DECK)
            | (Phase.CLOSE | Phase.DRAWN, Verb.DISCARD | Verb.END)
        ):
            return None
        case Phase.PLAY, Verb.END if not _can_play(position):
            return None
        case phase, _ if phase.owes_action:
            return _OWED[phase]
        case _, Verb.END:
            return Reason.NOTHING_PLAYED
        case _, Verb.PLAY | Verb.PASS:
            return Reason.ALREADY_PLAYED
    return Reason.NO_SUCH_ACTION


def _can_play(position: Position) -> bool:
    plays = _each(Verb.PLAY, position.hands[position.mover])
    return any(not _objection(position, play) for play in plays)


def _wrong_card(position: Position, step: Step) -> Reason | None:
    actions = position.rules.actions
    match step:
        case Step(Verb.PLAY | Verb.DISCARD, card) if card not in position.hands[position.mover]:
            return Reason.NOT_IN_HAND
        case Step(Verb.DISCARD, Card() as card) if not position.leads_under(card.colour):
            return Reason.WOULD_NOT_LEAD
        case Step(Verb.TAKE, card) if card not in position.takeable():
            return Reason.CANNOT_TAKE
        case Step(Verb.DECK) if actions is Actions.V1_1:
            return Reason.CANVAS_ONLY
        case Step(Verb.CANVAS | Verb.DECK, card) if card not in position.sheddable():
            return Reason.CANNOT_SHED
        case Step(Verb.CANVAS, Card() as card) if actions is not Actions.V1_3:
            return None if position.leads_by_shedding(card) else Reason.WOULD_NOT_LEAD
    return None


def _breaks_promise_to_lead(position: Position, step: Step) -> bool:
    """Some editions allow a 1 or a 7 only in a turn that can, and then does, end leading."""
    played = step.card if step.verb is Verb.PLAY else position.played
    if played is None or played.number not in position.rules.actions.must_lead_with:
        return False
    if step.verb.closes_turn:
        return step.verb is Verb.END and position.leader != position.turn
    return next(legal_steps(advance(position, step)), None) is None
