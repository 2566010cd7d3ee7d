"""The group's table."""

from django.utils.translation import gettext as _

from bot.buttons import Action, Button, links, match_button
from bot.screens import board, words
from bot.screens.illustrated import around_the_board
from bot.screens.screen import Screen, bold, lines
from games.matches import votes
from games.matches.models import Match, Proposal, Status
from games.matches.queries import Table


def table(seen: Table) -> Screen:
    match, view = seen.match, seen.view
    heading = bold(f"Red7 {match}")
    if view.rules.advanced:
        heading += " · " + _("round %d") % view.round
    recent = board.recent(seen, seen.turns[-len(match.seating) :])
    if match.status != Status.RUNNING:
        ended = _("The match is over.") if match.seating[0].place else _("Called off.")
        return around_the_board(seen, lines(heading, recent), ended)
    turn = lines(
        "▶ " + _("%s to play.") % bold(words.mover(match)),
        board.time_left(match, None),
        *(_proposal(match, proposal) for proposal in Proposal),
    )
    why = Button(_("Why?"), url=links.why(match, view.round, seen.until))
    my_hand = Button(_("My hand"), url=links.hand(match))
    rows = [[my_hand, why, match_button(_("Nudge"), Action.NUDGE, match)]]
    if match.overdue:
        rows.append([claim_button(match)])
    footer = lines(board.seal(seen), words.page(_("Watch on the web"), "match", match.page_key))
    return around_the_board(seen, lines(heading, recent), turn, footer, rows=rows)


def claim_button(match: Match) -> Button:
    return match_button(_("Claim the time-out"), Action.CLAIM, match, match.turn_step)


def _proposal(match: Match, proposal: Proposal) -> str | None:
    agreed = len(votes.voters(match, proposal))
    text = {
        Proposal.CANCEL: _("🗳 %(agreed)d of %(all)d want to cancel. Agree with /cancel@%(bot)s"),
        Proposal.PAUSE: _("🗳 %(agreed)d of %(all)d want a pause. Agree with /pause@%(bot)s"),
    }[proposal]
    said = {"agreed": agreed, "all": len(match.people), "bot": links.username}
    return text % said if agreed else None
