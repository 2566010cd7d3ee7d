"""Turning a roster into invitations. A bot cannot write first, so each is claimed by a link."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues.models import Entry, League, Member
from games.leagues.services import acts
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.leagues.sheets import Entrant
from games.matches.models import Heartbeat
from games.players.services import change, tidy

MOST_MEMBERS = 20_000


@dataclass(frozen=True)
class Line:
    entrant: Entrant
    outcome: str

    def __str__(self) -> str:
        entrant = self.entrant
        parts = [
            entrant.name,
            f"@{entrant.username}" if entrant.username else "",
            _("division %d") % entrant.division if entrant.division else "",
            self.outcome,
        ]
        return _("Row %(row)d: %(who)s") % {
            "row": entrant.row,
            "who": ", ".join(filter(None, parts)),
        }


def listing(name: str, username: str) -> str:
    """For `Member.listed_as`. A roster's names never hold an @ after a space."""
    return f"{name} @{username}" if username else name


def invite(league: League, by: By, entrants: Sequence[Entrant]) -> list[Line]:
    """Whoever is in the league already gets no second invitation."""
    league = lock(league, by)
    present = list(league.members.select_related("player").order_by("pk"))
    known = _recognised(entrants, present)
    new = [each for each in entrants if each not in known]
    if len(present) + len(new) > MOST_MEMBERS:
        raise Refusal(
            _("A league holds up to %d members and invitations.") % MOST_MEMBERS, "league-full"
        )
    invitations = (
        Member(
            league=league,
            status=Member.Status.INVITED,
            name=tidy(each.name),
            username=each.username,
            division=each.division,
            listed_as=listing(tidy(each.name), each.username),
        )
        for each in new
    )
    Member.objects.bulk_create(invitations, batch_size=1000)
    entered = set(Entry.objects.filter(season__league=league).values_list("player", flat=True))
    lines = [
        Line(each, _update(known[each], each, entered) if each in known else _("to be invited"))
        for each in entrants
    ]
    acts.record(league, "roster", by, invited=len(new))
    return lines


def _recognised(entrants: Sequence[Entrant], present: list[Member]) -> dict[Entrant, Member]:
    """Each member answers to one row at most, and the surest signs are tried first."""
    signs: defaultdict[tuple[str, str], list[Member]] = defaultdict(list)
    for member in present:
        now = member.player or member
        listed = member.listed_as or listing(member.name, member.username)
        name, _at, username = listed.casefold().partition(" @")
        signs["username", now.username.lower()].append(member)
        signs["listed username", username].append(member)
        signs["listed name" if username else "only name", name].append(member)
        signs["name", now.name.casefold()].append(member)
    tries: list[tuple[str, Callable[[Entrant], str]]] = [
        ("username", lambda each: each.username),
        ("listed username", lambda each: each.username),
        ("only name", _name_alone),
        ("listed name", _name_alone),
        # The username has been filled in since.
        ("only name", lambda each: tidy(each.name)),
        ("name", _name_alone),
    ]
    known: dict[Entrant, Member] = {}
    taken: set[Member] = set()
    for sign, value in tries:
        for each in entrants:
            fitting = signs[sign, value(each).casefold()] if value(each) else []
            free = (member for member in fitting if member not in taken)
            if each not in known and (found := next(free, None)):
                known[each] = found
                taken.add(found)
    return known


def _name_alone(entrant: Entrant) -> str:
    return "" if entrant.username else tidy(entrant.name)


def _update(member: Member, entrant: Entrant, entered: set[int]) -> str:
    """Takes over what the row adds, and says where they stand."""
    name, username = tidy(entrant.name), entrant.username
    if member.status == Member.Status.INVITED:
        before = member.name, member.username, member.division
        username, division = username or member.username, entrant.division or member.division
        name = member.name if name == entrant.username else name
        change(member, name=name, username=username, division=division)
        change(member, listed_as=listing(name, username))
        same = before == (name, username, division)
        return (
            _("already there, as an invitation")
            if same
            else _("already there, and the invitation is brought up to date")
        )
    if username or not member.listed_as:
        change(member, listed_as=listing(name, username))
    if member.status == Member.Status.LEFT:
        return _("has left the league, and is not invited again")
    if member.status == Member.Status.SUSPENDED:
        return _("is suspended, and is not invited again")
    if entrant.division and member.player_id in entered:
        return _("already there as %s, whose results decide their division") % member
    change(member, division=entrant.division or member.division)
    if member.status == Member.Status.PENDING:
        return _("already there as %s, who awaits approval") % member
    return _("already there as %s") % member


def uninvite(member: Member, by: By) -> None:
    league = lock(member.league_id, by)
    if not league.members.filter(pk=member.pk, status=Member.Status.INVITED).delete()[0]:
        raise Refusal(_("The invitation has already been claimed."), "invitation-gone")
    acts.record(league, "uninvited", by)


def start_link() -> str:
    """What comes before an invitation. Until the bot has run once, only the command is known."""
    contact = Heartbeat.objects.first()
    return contact.start_link if contact and contact.start_link else "/start "
