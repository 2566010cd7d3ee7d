"""Turning a roster into invitations. A bot cannot write first, so each is claimed by a link."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.leagues.models import Entry, League, Member
from games.leagues.services import acts
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.leagues.sheets import Entrant
from games.matches.models import Heartbeat
from games.players.services import change, tidy

MOST_MEMBERS = 20_000


def listing(name: str, username: str) -> str:
    """For `Member.listed_as`. A roster's names never hold an @ after a space."""
    return f"{name} @{username}" if username else name


def _handles(member: Member) -> set[str]:
    """What an invitation and a member can share. Once a roster knows them, a name is not enough."""
    who = member.player or member
    by_name = not (member.listed_as if member.player else member.username)
    handles = (who.username and f"@{who.username}", by_name and who.name)
    return {handle.casefold() for handle in handles if handle}


def is_for(invitation: Member, member: Member) -> bool:
    return bool(_handles(invitation) & _handles(member))


def take_up(invitation: Member, member: Member) -> None:
    """The member gets what the invitation holds, and it goes. The caller saves the member."""
    member.division = invitation.division or member.division
    member.listed_as = listing(invitation.name, invitation.username)
    invitation.delete()


def invite(league: League, by: By, entrants: Sequence[Entrant]) -> list[str]:
    """Whoever is in the league already gets no second invitation."""
    league = lock(league, by)
    present = list(league.members.select_related("player").order_by("pk"))
    known = _recognised(entrants, present)
    unlisted = {*present} - {*known.values()}
    _merge_twins(known, unlisted)
    new = [each for each in entrants if each not in known]
    if len(present) + len(new) > MOST_MEMBERS:
        raise Refusal(
            ngettext(
                "A league holds up to %d member or invitation.",
                "A league holds up to %d members and invitations.",
                MOST_MEMBERS,
            )
            % MOST_MEMBERS,
            "league-full",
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
    namesakes = {each.name.casefold(): each for each in unlisted if not each.player}
    lines = [
        _line(each, _update(known[each], each, entered) if each in known else _new(each, namesakes))
        for each in entrants
    ]
    acts.record(league, "roster", by, invited=len(new))
    return lines


def _line(entrant: Entrant, outcome: str) -> str:
    parts = [
        entrant.name,
        f"@{entrant.username}" if entrant.username else "",
        _("division %d") % entrant.division if entrant.division else "",
        outcome,
    ]
    return _("Row %(row)d: %(who)s") % {"row": entrant.row, "who": ", ".join(filter(None, parts))}


def _recognised(entrants: Sequence[Entrant], present: list[Member]) -> dict[Entrant, Member]:
    """Each member answers to one row at most, and the surest signs are tried first."""
    signs: defaultdict[tuple[str, str], list[Member]] = defaultdict(list)
    for member in present:
        now = member.player or member
        listed = member.listed_as or listing(member.name, member.username)
        name, at, username = listed.casefold().partition(" @")
        signs["username", now.username.lower()].append(member)
        signs["listed username", username].append(member)
        signs["listed name" if at else "only name", name].append(member)
        if not at and not now.username:
            signs["no username", name].append(member)
        signs["name", now.name.casefold()].append(member)
    tries: list[tuple[str, Callable[[Entrant], str]]] = [
        ("username", lambda each: each.username),
        ("listed username", lambda each: each.username),
        ("only name", _name_alone),
        ("listed name", _name_alone),
        # The username has been filled in since.
        ("no username", lambda each: tidy(each.name)),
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


def _merge_twins(known: dict[Entrant, Member], unlisted: set[Member]) -> None:
    """Someone who has joined without their link is there both as a member and as an invitation."""
    spare = {(handle, bool(each.player)): each for each in unlisted for handle in _handles(each)}
    for entrant, found in known.items():
        twins = (spare.get((handle, not found.player)) for handle in sorted(_handles(found)))
        if twin := next((each for each in twins if each and each.pk and each in unlisted), None):
            unlisted.remove(twin)
            invitation, member = (twin, found) if found.player else (found, twin)
            take_up(invitation, member)
            member.save()
            known[entrant] = member


def _new(entrant: Entrant, namesakes: dict[str, Member]) -> str:
    """A corrected username cannot be told from a namesake's, so the organiser is left to judge."""
    if earlier := namesakes.get(tidy(entrant.name).casefold()):
        said = _("to be invited. ⚠ %s is invited too: if that is the same person, take it back.")
        return said % listing(earlier.name, earlier.username)
    return _("to be invited")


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
        if before == (name, username, division):
            return _("already there, as an invitation")
        return _("already there, and the invitation is brought up to date")
    if username or not member.listed_as:
        # With the username that they have, even none, so that another one is a namesake's.
        change(member, listed_as=f"{name} @{username or (member.player or member).username}")
    if member.status == Member.Status.LEFT:
        return _("has left the league, and is not invited again")
    if member.status == Member.Status.SUSPENDED:
        return _("is suspended, and is not invited again")
    if entrant.division and member.player_id in entered:
        return _("already there as %s, whose results decide their division") % member
    change(member, division=entrant.division or member.division)
    if member.status == Member.Status.ASKED:
        return _("already there as %s, who is yet to accept") % member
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
