"""A player's private screen: the table, their hand, and what they can do."""

from django.utils.translation import gettext as _

from bot.red7 import board, details, hearts, plans
from bot.red7.board import Table
from bot.red7.choices import Choices, Offer
from bot.red7.packing import RULE_ONLY, unpack
from bot.red7.story import TELLER
from bot.ui import news, status
from bot.ui.buttons import Action, Button, match_button
from bot.ui.caption import Need, Part, caption
from bot.ui.composing import Composing, Doubt
from bot.ui.screen import Screen, lines, paragraphs
from games.matches import queries
from games.matches.models import Seat
from games.red7 import Draft, IllegalStep, View, stakes


def hand(table: Table, composing: Composing | None = None) -> Screen:
    if composing and composing.page:
        return details.page(table, composing.page)
    match, view = table.match, table.view
    assert view.seat is not None
    seat, my_turn, out = match.seating[view.seat], view.turn == view.seat, view.seat in view.out
    draft = _draft(table, composing) if my_turn or (composing and not out) else None
    offer = _offer(table, draft, composing) if draft else _waiting(table, seat)
    shown = draft.seen if draft and my_turn and not draft.ready else view
    rows = offer.rows
    if not (composing and (composing.packed or not my_turn)):
        rows = [*rows, [*_questions(table), *filter(None, [offer.give_up])]]
    # A second screen leaves out what the first has said, so that its buttons stay in sight.
    first = not composing or composing.doubt not in ("", Doubt.HINT)
    items = TELLER.fresh(table, queries.missed(table)) if first else []
    items = items or TELLER.turns(table, table.turns[-1:])
    warnings = [
        *([status.last_chance(seat)] if first else []),
        Part(Need.NOTE, plans.dropped(seat) if my_turn and first else None),
        *([Part(Need.NOTE, composing.warning, composing.brief_warning)] if composing else []),
    ]
    clock = [status.deadline(match, seat.player)] if my_turn and not composing else []

    names = status.seat_names(table)
    heading = status.heading(table, _state(table), _scores(view))
    text = paragraphs(
        lines(heading, status.whereabouts(match, board.stage(view))),
        news.in_full(items, names),
        board.of_view(shown, names, status.departures(table)),
        None if out else held(shown),
        lines(*(warning.text for warning in warnings), offer.text),
        lines(*(part.text for part in clock), status.time_used(table) if first else None),
    )
    parts = [
        Part(Need.ALWAYS, heading),
        *news.parts(items, names),
        Part(Need.ALWAYS, hearts.meaning(shown.rule)),
        *(part._replace(beside=True) for part in clock),
        Part(Need.SPARE, None if draft else status.waiting_for(match), beside=True),
        Part(Need.STAKES, _match_point(shown, names), beside=True),
        Part(Need.ALWAYS, None if out else f"✋ {hearts.cards(shown.hand) or '–'}"),
        *warnings,
        Part(Need.NOTE, offer.text if draft and draft.ready else offer.question, offer.question),
        Part(Need.SPARE, offer.aid),
    ]
    said = caption(parts, len(names))
    picture = board.picture(
        table, shown, news=items[: -1 if table.turns else None], notes=said.notes
    )
    return Screen(text, rows, picture, said.text)


def _offer(table: Table, draft: Draft, composing: Composing | None) -> Offer:
    match, view = table.match, table.view
    lining_up = view.turn != view.seat

    def button(text: str, packed: str, commits: bool) -> Button:
        if lining_up and commits and not packed:
            return match_button(text, Action.WITHDRAW, match, view.round, "")
        if lining_up:
            action = Action.LINE_UP if commits else Action.PLAN
            return match_button(text, action, match, view.round, packed)
        action = Action.MOVE if commits else Action.DRAFT
        return match_button(text, action, match, match.step_count, packed)

    rule_only = composing is not None and composing.packed == RULE_ONLY
    return Choices(draft, button, lining_up).offer(rule_only=rule_only, shortcut=not lining_up)


def _questions(table: Table) -> list[Button]:
    buttons = details.buttons(table)
    if table.match.practice and table.view.turn == table.seat:
        buttons.append(match_button(_("Hint"), Action.HINT, table.match))
    return buttons


def held(view: View) -> str:
    if not view.hand:
        return _("Your hand is empty.")
    return lines(_("Your hand:"), hearts.cards(view.hand))


def _draft(table: Table, composing: Composing | None) -> Draft:
    view = table.view if table.view.turn == table.view.seat else table.view.on_turn()
    try:
        return Draft.of(view, unpack(composing.packed) if composing else ())
    except IllegalStep:
        # A turn being lined up can be overtaken by someone else's move.
        return Draft.of(view)


def _state(table: Table) -> str:
    view = table.view
    if view.turn == view.seat:
        return _("Your turn")
    if view.seat in view.out:
        return _("Out of this round")
    played = any(turn.seat == view.seat for turn in table.history)
    return _("✓ Still in") if played else _("Your cards")


def _scores(view: View) -> list[int]:
    seats = sorted(range(len(view.palettes)), key=lambda seat: seat != view.seat)
    return [view.standing.scores[seat] for seat in seats] if view.rules.advanced else []


def _match_point(view: View, names: list[str]) -> str | None:
    if view.leader is None or not stakes.match_point(view, view.leader):
        return None
    return _("🏆 Match point: %s") % names[view.leader]


def _waiting(table: Table, seat: Seat) -> Offer:
    match, view = table.match, table.view
    claim = [status.claim_button(match)] if match.overdue else []
    if view.seat in view.out:
        again = _("You will be dealt in again next round.") if view.rules.advanced else ""
        return Offer([claim], again, aid=again)
    planned, rows = ("", []) if match.practice else plans.offer(table, seat)
    text = lines(status.next_to_play(match), planned)
    return Offer([*rows, claim], text, planned)
