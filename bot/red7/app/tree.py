"""Every way on from a draft, so that the script answers a tap without asking."""

from collections.abc import Sequence

from bot.red7.app.scenes import layout
from bot.red7.board import Table
from games.core.errors import GameError
from games.core.reading import Json
from games.matches.dealer import not_a_turn
from games.matches.models import Status
from games.red7 import Draft, Outlook, Verb, stakes
from games.red7.cards import Cards
from games.red7.position import Position
from games.red7.steps import parse_steps

# How many positions are sent, if there are more than one step away. Seven cards without actions
# come to eight. The script asks for the rest while its player is choosing.
WITH_THE_TABLE, ON_REQUEST = 12, 32

_OUTLOOKS = {
    Outlook.SAFE: "safe",
    Outlook.GAMBLE: "gamble",
    Outlook.SPOILS: "out",
    Outlook.OUT: "out",
}


def draft_at(table: Table) -> Draft | None:
    """The viewer's turn, or their next one. None if they have none to come in this round."""
    view = table.view
    if table.match.status != Status.RUNNING or view.turn is None or view.seat in view.out:
        return None
    return Draft.of(view if view.turn == view.seat else view.on_turn())


def after(table: Table, steps: Sequence[str]) -> Json:
    try:
        start, parsed = draft_at(table), parse_steps(steps)
        if start and all(step.card and not step.verb.closes_turn for step in parsed):
            return grown(Draft.of(start.view, parsed), ON_REQUEST)
    except GameError:
        pass
    raise not_a_turn()


def grown(root: Draft, most: int) -> Json:
    """Breadth first. Drafts that reach one position share a node, and nodes share layouts."""
    drafts, nodes = [root], []
    places: dict[Position, int] = {}
    layouts: dict[tuple[Cards, ...], tuple[int, Json]] = {}

    def place(draft: Draft, *, needed: bool) -> int | None:
        if draft.position not in places and (needed or len(drafts) < most):
            places[draft.position] = len(drafts)
            drafts.append(draft)
        return places.get(draft.position)

    for draft in drafts:
        at = draft.position
        if at.palettes not in layouts:
            layouts[at.palettes] = len(layouts), layout(draft.seen)
        moves, discards, ending = {}, {}, _drawing(draft) if draft.draws else None
        for on in () if draft.draws else draft.continuations():
            step = on.steps[-1]
            if step.verb is Verb.END:
                ending = "stay" if on.outlook is Outlook.SAFE else _going_out(draft)
            elif step.verb is Verb.DISCARD and step.card:
                stocked = bool(draft.view.deck_size or at.deck)
                discards[step.card.name] = stocked and at.discard_draws(step.card)
            elif step.card:
                moves[str(step)] = _OUTLOOKS[on.outlook], place(on, needed=draft is root)
        nodes.append(
            {
                "layout": layouts[at.palettes][0],
                "rule": at.rule,
                "phase": "draw" if draft.draws else at.phase.name.lower(),
                "moves": moves,
                "discards": discards,
                "ending": ending,
            }
        )
    return {"nodes": nodes, "layouts": [each for _place, each in layouts.values()]}


def _drawing(draft: Draft) -> str:
    hopes = {Outlook.SAFE: "draw", Outlook.GAMBLE: "gamble"}
    return hopes.get(draft.outlook) or _going_out(draft)


def _going_out(draft: Draft) -> str:
    return "lose" if stakes.going_out_loses(draft.seen) else "out"
