"""What the drawing of a table shows, on a match's page and in the app."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.common.display import Shown
from games.core.game import MAX_PLAYERS
from games.red7 import Card, Colour, Verb, View, stakes
from games.red7.cards import Cards
from games.red7.game import match_of
from games.red7.history import Turn
from games.red7.web import wording


@dataclass(frozen=True)
class Seat:
    name: str = ""
    score: int = 0
    counting: Cards = frozenset()
    others: Cards = frozenset()
    in_hand: int = 0
    hand: Cards | None = None  # only in a replay
    leads: bool = False
    to_play: bool = False
    out: str = ""  # in a word or two


@dataclass(frozen=True)
class Felt:
    seats: list[Seat]
    rules: list[tuple[Colour, str, str]]  # each with a word for it, and who would lead
    round: int = 0
    rule: Colour = Colour.RED
    canvas: Card | None = None
    target: int | None = None
    points: int = 0  # that the leader would score
    match_point: bool = False
    deck_size: int = 0
    deck_top: Card | None = None
    opened_deck: tuple[Card, ...] = ()


def of(table: Shown[View, Turn]) -> Felt:
    view = after(table.view, table.history)
    position = match_of(table.opened).position if table.opened else None
    leads = {rule: stakes.lead(view, rule) for rule in Colour}
    lead = leads[view.rule]
    seats = [
        Seat(
            name=name,
            score=view.standing.scores[seat],
            counting=view.palettes[seat] & lead.counting,
            others=view.palettes[seat] - lead.counting,
            in_hand=view.hand_sizes[seat],
            hand=position.hands[seat] if position else None,
            leads=seat == lead.seat,
            to_play=seat == view.turn,
            out=out(view, seat, table.departures),
        )
        for seat, name in enumerate(table.names)
    ]
    short: dict[int | None, str] = dict(enumerate(table.short_names))
    return Felt(
        seats,
        [
            (rule, word, short.get(leads[rule].seat, "–"))
            for rule, word in wording.in_a_word().items()
        ],
        round=view.round,
        rule=view.rule,
        canvas=canvas(table.history),
        target=view.target,
        points=lead.points,
        match_point=lead.match_point,
        deck_size=view.deck_size,
        deck_top=next(iter(view.deck_top), None),
        opened_deck=position.deck if position else (),
    )


def blank() -> Felt:
    """For a script to fill."""
    rules = [(rule, word, "") for rule, word in wording.in_a_word().items()]
    return Felt([Seat()] * MAX_PLAYERS, rules)


def after(view: View, turns: Sequence[Turn]) -> View:
    """With the palette of a seat that has just gone out: it shows why."""
    if not turns or not turns[-1].out:
        return view
    palettes = list(view.palettes)
    palettes[turns[-1].seat] = turns[-1].palette
    return replace(view, palettes=tuple(palettes))


def canvas(turns: Sequence[Turn]) -> Card | None:
    """Its top card."""
    steps = (step for turn in reversed(turns) for step in reversed(turn.steps))
    return next((step.card for step in steps if step.verb in (Verb.DISCARD, Verb.CANVAS)), None)


def out(view: View, seat: int, departures: Sequence[str]) -> str:
    if seat in view.standing.resigned:
        return departures[seat]
    return _("out") if seat in view.out else ""
