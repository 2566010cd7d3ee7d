"""Red7 on a match's page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import phrases
from games.common.display import Display, Shown, Terms
from games.core.game import Cause
from games.red7 import Card, Rules, View
from games.red7.cards import Cards, highest_first, parse_cards
from games.red7.game import match_of
from games.red7.history import Turn
from games.red7.lead import counting
from games.red7.steps import Verb
from games.red7.web import wording


def card(one: Card) -> SafeString:
    return format_html(
        '<span class="card suit-{0}" role="img" aria-label="{2} {1}"><i>{0}</i><b>{1}</b></span>',
        one.colour,
        one.number,
        wording.colour(one.colour),
    )


def cards(some: Iterable[Card]) -> SafeString:
    return mark_safe(" ".join(map(card, highest_first(some))))


@dataclass(frozen=True)
class Seat:
    name: str
    score: int
    counting: Cards
    others: Cards
    in_hand: int
    hand: Cards | None  # only in a replay
    leads: bool
    to_play: bool
    out: bool
    departure: str


@dataclass(frozen=True)
class Board:
    view: View
    seats: list[Seat]
    deck: tuple[Card, ...]  # as far as it is known, top first


class Red7Display(Display[Rules, View, Turn]):
    template = "red7/board.html"

    def facts(self, rules: Rules, players: int) -> list[str]:
        return [wording.scoring(rules, players), wording.actions(rules.actions)]

    def terms(self) -> Terms:
        return Terms(
            one=_("Round %(number)s"),
            several=_("Rounds"),
            sealed=_("Rounds and seals"),
            dealt=_("The round is dealt."),
            unsound=_("This round cannot be replayed: what is stored does not add up."),
        )

    def round_won(self, winners: int) -> str:
        return ngettext("%(name)s wins round %(round)d", "%(name)s win round %(round)d", winners)

    def board(self, table: Shown[View, Turn]) -> Board:
        names, opened = table.names, table.opened
        view, position = table.view, match_of(opened).position if opened else None
        palettes = _palettes(table)
        seats = [
            Seat(
                name=name,
                score=view.standing.scores[seat],
                counting=counting(palettes[seat], view.rule),
                others=palettes[seat] - counting(palettes[seat], view.rule),
                in_hand=view.hand_sizes[seat],
                hand=position.hands[seat] if position else None,
                leads=seat == view.leader,
                to_play=seat == view.turn,
                out=seat in view.out,
                departure=table.departures[seat] if seat in view.standing.resigned else "",
            )
            for seat, name in enumerate(names)
        ]
        return Board(view, seats, position.deck if position else view.deck_top)

    def deeds(self, turn: Turn, cause: Cause) -> SafeString:
        # They hold only our own phrases and cards.
        return phrases.listed([mark_safe(deed) for deed in wording.deeds(turn, cause, card)])

    def scored(self, notation: str) -> SafeString:
        return cards(parse_cards(notation))

    def keeps_score(self, rules: Rules) -> bool:
        return rules.advanced


def _palettes(table: Shown[View, Turn]) -> list[Cards]:
    """With that of a seat that has just gone out, as everyone last saw it: it shows why."""
    palettes = list(table.view.palettes)
    for last in table.history[-1:]:
        if last.out:
            palette = table.opening().palettes[last.seat]
            for turn in table.history:
                for step in turn.steps:
                    if step.card and step.verb is not Verb.PLAY:
                        palette -= {step.card}
                    elif step.card and turn.seat == last.seat:
                        palette |= {step.card}
            palettes[last.seat] = palette
    return palettes
