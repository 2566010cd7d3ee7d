"""The group's table, around what a game shows on it."""

from django.utils.translation import gettext as _

from bot.ui import phrases, status
from bot.ui.buttons import Action, Button, links, match_button
from bot.ui.illustrated import Scene, around
from bot.ui.screen import Screen, bold, lines
from games.matches import votes
from games.matches.models import Match, Proposal, Status
from games.matches.queries import AnyTable


def groups_table(
    seen: AnyTable, stage: str | None, recent: str, scene: Scene, *buttons: Button
) -> Screen:
    match = seen.match
    above = lines(" · ".join(filter(None, [bold(match.title), stage])), recent)
    if match.status != Status.RUNNING:
        ended = _("The match is over.") if match.seating[0].place else _("Called off.")
        return around(scene, above, ended)
    turn = lines(
        "▶ " + _("%s to play.") % bold(phrases.mover(match)),
        status.time_left(match, None),
        *(_proposal(match, proposal) for proposal in Proposal),
    )
    my_hand = Button(_("My hand"), url=links.hand(match))
    # Translators: A button: to remind whoever is to play.
    rows = [[my_hand, *buttons, match_button(_("Nudge"), Action.NUDGE, match)]]
    if links.has_app:
        rows.append([Button(_("Open table"), url=links.to_app(match))])
    if match.overdue:
        rows.append([status.claim_button(match)])
    return around(scene, above, turn, status.watch(match), rows=rows)


def _proposal(match: Match, proposal: Proposal) -> str | None:
    agreed = len(votes.voters(match, proposal))
    text = {
        Proposal.CANCEL: _("🗳 %(agreed)d of %(all)d want to cancel. Agree with /cancel@%(bot)s"),
        Proposal.PAUSE: _("🗳 %(agreed)d of %(all)d want a pause. Agree with /pause@%(bot)s"),
    }[proposal]
    said = {"agreed": agreed, "all": len(match.people), "bot": links.username}
    return text % said if agreed else None
