"""The parts of a table that every screen shares: the board, the contract and recent turns."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _

from bot.ui import phrases, status
from bot.ui.illustrated import Scene
from bot.ui.screen import Screen, bold, lines, paragraphs
from bot.ui.table import groups_table
from bot.words import tiles
from bot.words.picture import draw
from games.core.game import Cause
from games.matches import queries
from games.words import DEALS, TURNS, Board, Phase, Turn, View
from games.words.web import wording

Table = queries.Table[View, Turn]


def stage(view: View) -> str:
    return _("deal %(number)d of %(all)d") % {"number": view.round, "all": DEALS}


def side(table: Table, seats: Sequence[int]) -> str:
    """A team's names, with the reader first."""
    names = status.seat_names(table)
    return phrases.listed([names[seat] for seat in sorted(seats, key=lambda s: s != table.seat)])


def scene(table: Table, trying: Board | None = None) -> Scene:
    """With `trying`, the board as it would be, and nothing else to look at."""
    view = table.view
    grid = tiles.grid(view.box, {**view.board, **(trying or {})})
    facts = "" if trying else lines(_idle(table), _contract(table), _dummy(view), _scores(table))
    return Scene(paragraphs(grid, facts), partial(draw, view, stage(view), trying), facts)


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
    needed = contract.bid.tricks, TURNS - contract.bid.tricks
    tricks = (
        f"{side(table, seats)} {bold(str(won))}/{need}"
        for seats, won, need in zip(view.sides, view.tricks, needed, strict=True)
    )
    return lines(
        _("Contract: %(contract)s (%(name)s).") % said + stakes,
        _("Nobody would bid, so it fell to the dealer.") if view.imposed else None,
        _("Tricks: %s") % " · ".join(tricks),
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


def recent(table: Table, turns: Sequence[tuple[Turn, Cause]]) -> str:
    return status.recent(table, turns, partial(wording.deeds, symbol=tiles.symbol))


def for_the_group(table: Table) -> Screen:
    news = recent(table, table.turns[-table.view.players :])
    return groups_table(table, stage(table.view), news, scene(table))
