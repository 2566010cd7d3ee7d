"""Red Seven in the Mini App. Every judgement comes worded, so the script knows no rule."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from bot.ui import news, status
from bot.ui.screen import lines, plain
from bot.words import bidding, board, placing, tiles
from bot.words.board import Table
from bot.words.objections import objection
from bot.words.story import TELLER
from games.common import locales
from games.core.errors import GameError
from games.core.reading import Json
from games.matches import queries
from games.matches.dealer import not_a_turn
from games.words import (
    BIDS,
    Direction,
    IllegalStep,
    NoDictionary,
    Phase,
    Placement,
    Square,
    Step,
    Suit,
    Tile,
    Tiles,
    Verb,
    View,
    placements,
)
from games.words.web import wording

BIDS_A_LEVEL = len(Suit) + 1


def texts() -> dict[str, str]:
    return {
        "board": _("Board"),
        # Translators: Of a word on the board.
        "across": _("Across"),
        # Translators: Of a word on the board.
        "down": _("Down"),
        "word": _("Your word"),
        "square": _("Tap the square where your word starts."),
        "type": _("Type the whole word, or tap your tiles."),
        "erase": _("Take back a letter"),
        "back": _("‹ Back"),
    }


def _said(text: str) -> str:
    """Suits as letters are drawn, since black ones as emoji vanish on a dark theme."""
    return plain(text).replace("\N{VARIATION SELECTOR-16}", "\N{VARIATION SELECTOR-15}")


def of_table(table: Table) -> Json:
    view, box = table.view, table.view.box
    own_turn, over = view.turn == view.seat, table.match.ended_at is not None
    items = [] if over else TELLER.fresh(table, queries.missed(table))
    told = news.in_full(items, status.seat_names(table)) or board.recent(table, table.turns[-1:])
    facts = (part.brief or part.text for part in board.facts(table))
    return {
        "columns": list(box.columns),
        "centre": str(box.centre),
        "bonuses": {str(square): bonus for square, bonus in box.bonuses.items()},
        "tiles": {str(square): tile.letter for square, tile in view.board.items()},
        "latest": list(map(str, view.plays[-1].tiles)) if view.plays else [],
        "stage": locales.capitalised(_said(board.stage(view))),
        "scores": [
            [_said(board.side(table, team)), board.points(view, team)] for team in view.teams
        ],
        "facts": _said(lines(*facts)),
        "news": _said(told),
        "racks": _racks(table),
        "auction": _auction(table)
        if own_turn and not over and view.phase is Phase.AUCTION
        else None,
        "play": _play(table) if own_turn and not over and view.phase is Phase.PLAY else None,
    }


def _tile(view: View, tile: Tile) -> Json:
    return {
        "letter": tile.letter,
        "suit": f"{tile.suit.symbol}\N{VARIATION SELECTOR-15}",
        "red": tile.suit.red,
        "value": view.box.values[tile.letter],
        "trump": tile.suit is view.trump,
        "spoken": f"{tile.letter}, {wording.suit(tile.suit)}, {view.box.values[tile.letter]}",
    }


def _racks(table: Table) -> list[Json]:
    view, names = table.view, queries.names(table.match)

    def rack(label: str, held: Tiles, *, in_use: bool = False) -> Json:
        return {"label": label, "inUse": in_use, "tiles": [_tile(view, each) for each in held]}

    racks = [
        rack(
            _("Your rack:") if owner == view.seat else _("You also play for %s:") % names[owner],
            held,
            in_use=view.turn == view.seat and owner == view.acting,
        )
        for owner, held in view.racks.items()
    ]
    if view.dummy and view.phase is Phase.AUCTION:
        racks.insert(0, rack(_("The dummy, which goes to the declarer:"), view.dummy))
    return racks


def _option(step: Step, label: str, text: str, confirm: str) -> Json:
    return {
        "step": str(step),
        "label": _said(label),
        "text": _said(text),
        "confirm": _said(confirm),
    }


def _auction(table: Table) -> Json:
    view = table.view
    bids = [
        _option(bid, wording.bid(bid, tiles.symbol), *bidding.meaning(view, bid)[::2])
        | {"spoken": wording.bid(bid, lambda suit: f" {wording.suit(suit)}")}
        | {"red": bool(bid.trump and bid.trump.red), "column": BIDS.index(bid) % BIDS_A_LEVEL + 1}
        for bid in view.legal_bids
    ]
    text, _brief, label = bidding.meaning(view, Verb.PASS)
    calls = [_option(Verb.PASS, label, bidding.passing(view) or text, label)]
    if view.may_double:
        text, _brief, label = bidding.meaning(view, Verb.DOUBLE)
        calls.append(_option(Verb.DOUBLE, label, text, label))
    return {"prompt": _said(bidding.ladder(table, whole=False).brief), "bids": bids, "calls": calls}


def _play(table: Table) -> Json:
    nothing = _("Place nothing")
    return {
        "aim": _said(" ".join(placing.aim(table.view).splitlines())),
        "skip": _option(Verb.SKIP, nothing, placing.skipping(table).text, nothing),
    }


def choices(table: Table, steps: Sequence[str]) -> Json:
    """The ways to place a word, given as its square, its direction and its letters."""
    view = table.view
    try:
        square, direction, letters = steps
        ways = placements(view, Square.parse(square), Direction(direction), letters)
    except IllegalStep as illegal:
        return {"ways": [], "objection": _said(objection(illegal))}
    except (GameError, NoDictionary, ValueError):
        raise not_a_turn() from None
    labels = placing.suit_labels(ways) if len(ways) > 1 else [""]
    return {"ways": [_way(view, *each) for each in zip(ways, labels, strict=True)]}


def _way(view: View, placed: Placement, label: str) -> Json:
    total = placed.score.total
    text = lines(placing.sum_of(placed.score), placing.verdict(view, total))
    return _option(placed.word, label, text, _("Place it for %d") % total) | {
        "uses": [_tile(view, tile)["spoken"] for tile in placed.tiles.values()]
    }
