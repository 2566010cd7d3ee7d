"""The parts of a table that every screen shares: the board, the contract and recent turns."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from bot.ui import phrases, status
from bot.ui.buttons import Button, links
from bot.ui.caption import Need, Part
from bot.ui.illustrated import Scene
from bot.ui.news import Item
from bot.ui.screen import Drawing, Rows, Screen, bold, lines, paragraphs
from bot.ui.table import groups_table
from bot.words import tiles
from bot.words.picture import draw
from games.common import locales
from games.core.game import Cause
from games.matches import queries
from games.words import DEALS, TURNS, Board, Contract, Phase, Tiles, Turn, View
from games.words.web import wording

Table = queries.Table[View, Turn]


class Prompt(NamedTuple):
    text: str
    brief: str  # for a caption
    rows: Rows


def stage(view: View) -> str:
    return _("deal %(number)d of %(all)d") % {"number": view.round, "all": DEALS}


def side(table: Table, seats: Sequence[int]) -> str:
    """A team's names, with the reader first."""
    names = status.seat_names(table)
    return locales.listed([names[seat] for seat in sorted(seats, key=lambda s: s != table.seat)])


def scene(table: Table, trying: Board | None = None) -> Scene:
    """With `trying`, the board as it would be, and nothing else to look at."""
    view = table.view
    grid = tiles.grid(view.box, {**view.board, **(trying or {})})
    told = "" if trying else lines(_idle(table), _contract(table), _dummy(view), _scores(table))
    return Scene(paragraphs(grid, told), picture(table, trying), told)


def picture(
    table: Table, trying: Board | None = None, news: Sequence[Item] = (), notes: Sequence[str] = ()
) -> Drawing:
    view = table.view
    return partial(draw, view, stage(view), trying, status.plain_names(table), news, notes)


def facts(table: Table) -> list[Part]:
    """For a hand's caption. The heading has the points, and the picture the dummy."""
    view, contract = table.view, table.view.contract
    brief = None
    if contract:
        name = status.seat_names(table)[contract.declarer]
        brief = f"{bold(wording.contract(contract, tiles.symbol))} ({name})"
        brief += f" · {_tricks(table, contract)}" if view.auction.over else ""
    return [Part(Need.NOTE, _idle(table)), Part(Need.ALWAYS, _contract(table), brief)]


def _tricks(table: Table, contract: Contract) -> str:
    view, needed = table.view, (contract.bid.tricks, TURNS - contract.bid.tricks)
    return " · ".join(
        f"{side(table, seats)} {bold(str(won))}/{need}"
        for seats, won, need in zip(view.sides, view.tricks, needed, strict=True)
    )


def _idle(table: Table) -> str:
    """Turns that the rules took unasked are in no news, but they cost tricks."""
    names, latest = status.seat_names(table), table.view.plays[1 - table.view.players :]
    idle = (play for play in latest if not play.word and not play.lost)
    return lines(*(_("%s: no tiles to play, so 0.") % names[play.seat] for play in idle))


def _contract(table: Table) -> str:
    view, contract = table.view, table.view.contract
    stakes = " " + _("Points count ×%d.") % view.multiplier if view.multiplier > 1 else ""
    if contract is None:
        return _("Nobody has bid yet.") + stakes
    said = {
        "contract": bold(wording.contract(contract, tiles.symbol)),
        "name": status.seat_names(table)[contract.declarer],
    }
    if not view.auction.over:
        return _("Highest bid: %(contract)s (%(name)s).") % said + stakes
    return lines(
        _("Contract: %(contract)s (%(name)s).") % said + stakes,
        _("Nobody would bid, so it fell to the dealer.") if view.imposed else None,
        _("Tricks: %s") % _tricks(table, contract),
    )


def _dummy(view: View) -> str | None:
    if not view.dummy or view.phase is not Phase.AUCTION:
        return None
    return lines(_("The dummy, which goes to the declarer:"), tiles.rack(view.box, view.dummy))


def _scores(table: Table) -> str | None:
    view = table.view
    if view.round == 1 and view.players < 4:
        return None
    teams = (f"{side(table, team)} {bold(str(points(view, team)))}" for team in view.teams)
    return _("Points: %s") % " · ".join(teams)


def points(view: View, team: Sequence[int]) -> int:
    return max(view.scores[seat] for seat in team)


def lost(gone: Tiles) -> str | None:
    return _("Lost: %s") % " ".join(map(tiles.tile, gone)) if gone else None


def held(table: Table) -> str:
    view, names, parts = table.view, phrases.names(table.match), []
    for owner, rack in sorted(view.racks.items(), key=lambda each: each[0] != view.seat):
        label = _("Your rack:") if owner == view.seat else _("You also play for %s:") % names[owner]
        if len(view.racks) > 1 and owner == view.acting:
            label = f"▶ {label}"
        parts += [label, tiles.rack(view.box, rack) or "–", lost(view.lost[owner])]
    return lines(*parts)


def recent(table: Table, turns: Sequence[tuple[Turn, Cause]]) -> str:
    return status.recent(table, turns, partial(wording.deeds, symbol=tiles.symbol))


def for_the_group(table: Table) -> Screen:
    news = recent(table, table.turns[-table.view.players :])
    more = Button(_("Details"), url=links.why(table.match, table.view.round, table.until))
    return groups_table(table, stage(table.view), news, scene(table), more)
