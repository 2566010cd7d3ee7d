"""The parts of a table that every screen shares: palettes, the leader and recent turns."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import hearts
from bot.red7.pictures import Picture, draw
from bot.ui import status
from bot.ui.buttons import Button, links
from bot.ui.illustrated import Scene
from bot.ui.news import Item
from bot.ui.screen import Drawing, Screen, bold, lines, paragraphs
from bot.ui.table import groups_table
from games.core.game import Cause
from games.matches import queries
from games.red7 import View, stakes
from games.red7.history import Turn
from games.red7.web import wording

Table = queries.Table[View, Turn]


def stage(view: View) -> str | None:
    return _("round %d") % view.round if view.rules.advanced else None


def scene(table: Table, view: View | None = None) -> Scene:
    """The caption says all that the text does, but for the palettes that the picture shows."""
    view, names = view or table.view, status.seat_names(table)
    text = of_view(view, names, status.departures(table))
    return Scene(text, picture(table, view), rule_and_lead(view, names))


def picture(
    table: Table,
    view: View,
    *,
    ended: bool = False,
    news: Sequence[Item] = (),
    notes: tuple[str, ...] = (),
) -> Drawing:
    venue = None if table.seat is None else status.venue(table.match)
    title = " · ".join(filter(None, [str(table.match), stage(view), venue]))
    last = table.history[-1] if table.turns else None
    names, departures = status.plain_names(table), status.departures(table)
    return partial(draw, Picture(view, names, title, last, ended, departures, tuple(news), notes))


def of_view(view: View, names: list[str], departures: Sequence[str] = ()) -> str:
    """The rule, who leads, and every palette with its counting cards first."""
    seats = [_seat(view, seat, name, departures) for seat, name in enumerate(names)]
    deck = _("Deck: %d") % view.deck_size if view.deck_matters else None
    return paragraphs(lines(rule_and_lead(view, names), _worth(view)), lines(*seats, deck))


def _worth(view: View) -> str | None:
    if view.leader is None or not stakes.at_stake(view):
        return None
    points = stakes.stake(view, view.leader).points
    worth = ngettext("That would score %d point.", "That would score %d points.", points) % points
    return (
        # Translators: Whoever wins this round wins the match.
        f"{worth} 🏆 " + bold(_("Match point")) if stakes.match_point(view, view.leader) else worth
    )


def rule_and_lead(view: View, names: list[str]) -> str:
    return lines(_("Rule: %s") % bold(hearts.rule(view.rule)), _lead(view, names))


def _lead(view: View, names: list[str]) -> str:
    if view.leader is None:
        return _("Nobody leads: no palette has such a card.")
    said = {"name": names[view.leader], "cards": hearts.cards(view.counting(view.leader))}
    if view.leader == view.seat:
        return _("You lead with %(cards)s.") % said
    return _("%(name)s leads with %(cards)s.") % said


def score(view: View, seat: int) -> str | None:
    points = view.standing.scores[seat]
    if not view.rules.advanced:
        return None
    if view.target:
        return f"{points}/{view.target}"
    return ngettext("%d point", "%d points", points) % points


def _seat(view: View, seat: int, name: str, departures: Sequence[str]) -> str:
    if seat in view.out:
        # Translators: Beside a player who has gone out of the round. A picture has room for about
        # 10 letters.
        state = departures[seat] if seat in view.standing.resigned else _("out")
        return " · ".join(filter(None, [f"✖ {name}", score(view, seat), state]))
    marks = "👑 " * (seat == view.leader) + "▶ " * (seat == view.turn)
    # Translators: Cards. A picture has room for about 14 letters.
    in_hand = _("%d in hand") % view.hand_sizes[seat]
    counting = view.counting(seat)
    piles = bold(hearts.cards(counting) or "–"), hearts.cards(view.palettes[seat] - counting)
    return lines(
        " · ".join(filter(None, [marks + bold(name), score(view, seat), in_hand])),
        "\N{EM SPACE}" + " | ".join(filter(None, piles)),
    )


def recent(table: Table, turns: list[tuple[Turn, Cause]]) -> str:
    return status.recent(table, turns, partial(wording.deeds, card=hearts.card))


def for_the_group(table: Table) -> Screen:
    match, view = table.match, table.view
    why = Button(_("Why?"), url=links.why(match, view.round, table.until))
    news = recent(table, table.latest(len(match.seating)))
    return groups_table(table, stage(view), news, scene(table), why)
