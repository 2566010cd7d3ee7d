"""Turning a roster into invitations. A bot cannot write first, so each is claimed by a link."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.leagues import acts
from games.leagues.acts import By
from games.leagues.locking import lock
from games.leagues.models import League, Member
from games.leagues.sheets import Entrant
from games.matches.models import Contact
from games.players.services import tidy
from games.refusal import Refusal

MOST_MEMBERS = 20_000


@dataclass(frozen=True)
class Line:
    entrant: Entrant
    known: bool  # already invited or a member, and so passed over

    def __str__(self) -> str:
        entrant = self.entrant
        parts = [
            entrant.name,
            f"@{entrant.username}" if entrant.username else "",
            _("division %d") % entrant.division if entrant.division else "",
            _("already there") if self.known else _("to be invited"),
        ]
        return _("Row %(row)d: %(who)s") % {
            "row": entrant.row,
            "who": ", ".join(filter(None, parts)),
        }


def invite(league: League, by: By, entrants: Sequence[Entrant]) -> list[Line]:
    league = lock(league)
    present = list(league.members.select_related("player"))
    usernames = {(each.player or each).username.lower() for each in present}
    names = {str(each).casefold() for each in present}
    lines = [
        Line(
            each,
            each.username.lower() in usernames if each.username else each.name.casefold() in names,
        )
        for each in entrants
    ]
    new = [line.entrant for line in lines if not line.known]
    if len(present) + len(new) > MOST_MEMBERS:
        raise Refusal(_("A league holds up to %d members and invitations.") % MOST_MEMBERS)
    Member.objects.bulk_create(
        Member(
            league=league,
            status=Member.Status.INVITED,
            name=tidy(each.name),
            username=each.username,
            division=each.division,
        )
        for each in new
    )
    acts.record(league, "roster", by, invited=len(new))
    return lines


def uninvite(member: Member, by: By) -> None:
    league = lock(member.league_id)
    if not league.members.filter(pk=member.pk, status=Member.Status.INVITED).delete()[0]:
        raise Refusal(_("The invitation has already been claimed."))
    acts.record(league, "uninvited", by)


def start_link() -> str:
    """What comes before an invitation. Until the bot has run once, only the command is known."""
    contact = Contact.objects.first()
    return contact.start_link if contact and contact.start_link else "/start "
