"""Red Seven on a match's page."""

from collections import ChainMap
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import phrases
from games.common.display import Display, Shown, Terms
from games.core.game import Cause
from games.words import BIDS, Box, Rules, Square, Suit, Tile, Tiles, Turn, View
from games.words.web import wording


def symbol(suit: Suit) -> SafeString:
    return format_html(
        '<span class="pip{}" role="img" aria-label="{}">{}\N{VARIATION SELECTOR-15}</span>',
        " red" * suit.red,
        wording.suit(suit),
        suit.symbol,
    )


class Held(NamedTuple):
    letter: str
    value: int
    suit: SafeString


class Cell(NamedTuple):
    tile: Held | None
    bonus: int | None
    centre: bool
    new: bool


@dataclass(frozen=True)
class Seat:
    name: str
    score: int
    on_rack: int
    rack: list[Held]  # only in a replay
    declares: bool
    tricks: int | None  # of the seat's side
    to_play: bool
    departure: str


@dataclass(frozen=True)
class Board:
    view: View
    contract: SafeString | None
    rows: list[list[Cell]]
    seats: list[Seat]
    dummy: list[Held]


class WordsDisplay(Display[Rules, View, Turn]):
    template = "words/board.html"

    def facts(self, rules: Rules, players: int) -> list[str]:
        return ["Red Seven", _("French words and bidding, over three deals")]

    def terms(self) -> Terms:
        return Terms(
            one=_("Deal %(number)s"),
            # Translators: The three rounds of the word game.
            several=_("Deals"),
            sealed=_("Deals and seals"),
            dealt=_("The tiles are dealt."),
            unsound=_("This deal cannot be replayed: what is stored does not add up."),
        )

    def round_won(self, winners: int) -> str:
        return ngettext("%(name)s wins deal %(round)d", "%(name)s win deal %(round)d", winners)

    def board(self, table: Shown[View, Turn]) -> Board:
        names, opened = table.names, table.opened
        view = table.view
        box, contract = view.box, view.contract
        tricks = {s: won for side, won in zip(view.sides, view.tricks, strict=True) for s in side}
        seats = range(len(names))
        racks = ChainMap(*(dict(opened.view(seat).racks) for seat in seats if opened))
        return Board(
            view=view,
            contract=mark_safe(wording.contract(contract, symbol)) if contract else None,
            rows=[
                [_cell(view, Square(row, column)) for column in range(box.size)]
                for row in range(box.size)
            ],
            seats=[
                Seat(
                    name=names[seat],
                    score=view.scores[seat],
                    on_rack=view.rack_sizes[seat],
                    rack=_rack(box, racks.get(seat, ())),
                    declares=contract is not None and seat == contract.declarer,
                    tricks=tricks.get(seat),
                    to_play=seat == view.turn,
                    departure=table.departures[seat] if seat in view.resigned else "",
                )
                for seat in seats
            ],
            dummy=[] if view.auction.over else _rack(box, view.dummy),
        )

    def deeds(self, turn: Turn, cause: Cause) -> SafeString:
        # They hold only our own phrases, suits, and words of the letters A to Z.
        return phrases.listed([mark_safe(deed) for deed in wording.deeds(turn, cause, symbol)])

    def scored(self, notation: str) -> SafeString:
        """Such as "4S doubled 5-2". A walkover has nothing to show."""
        name, *rest = notation.split() or [""]
        bid = next((bid for bid in BIDS if bid.name == name), None)
        if bid is None:
            return SafeString()
        said = wording.bid(bid, symbol)
        said = _("%s doubled") % said if "doubled" in rest else said
        return format_html("{}, {}", mark_safe(said), rest[-1].replace("-", "–"))


def _held(box: Box, tile: Tile) -> Held:
    return Held(tile.letter, box.values[tile.letter], symbol(tile.suit))


def _rack(box: Box, tiles: Tiles) -> list[Held]:
    return [_held(box, tile) for tile in tiles]


def _cell(view: View, square: Square) -> Cell:
    box, tile = view.box, view.board.get(square)
    new = bool(view.plays) and square in view.plays[-1].tiles
    return Cell(tile and _held(box, tile), box.bonuses.get(square), square == box.centre, new)
