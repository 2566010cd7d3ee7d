"""Whom a private bot lets in.

The *club* is the operators and the people in the groups that they have opened the bot to. Anyone
else who is stored is a *guest*, who plays as they do, but whose invitations let nobody in.
"""

import re
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.accounts.models import ClubChat
from games.leagues.models import League, Member
from games.matches import reservations
from games.matches.models import Match, Status
from games.players import fingerprints, operators
from games.players.models import Group, GroupMember, Player
from games.players.services import find_group


@dataclass(frozen=True)
class Newcomer:
    telegram_id: int
    username: str = ""
    link: str = ""  # what follows /start


def is_operator(person: int) -> bool:
    return person in operators.ids() and not _is_banned(person)


def _is_banned(person: int) -> bool:
    selves = Player.objects.filter(telegram_id=person) | fingerprints.former_selves(person)
    return selves.filter(banned=True).exists()


def is_known(person: int) -> bool:
    """Also whoever is banned, who can still ask for their data or to be forgotten."""
    return person in operators.ids() or Player.objects.filter(telegram_id=person).exists()


def open_group(chat: int, by: int) -> None:
    if is_operator(by):
        _note(chat)


def close_group(chat: int, by: int) -> None:
    """Anyone else's removing the bot can be a slip, which adding it again undoes."""
    if is_operator(by):
        ClubChat.objects.filter(chat__in=_ids(chat)).delete()
        _operators_seen().filter(group__telegram_id=chat).delete()


def follow_group(old: int, new: int) -> None:
    if is_club_group(old):
        _note(new)


def adopt_groups() -> None:
    """Those in which an operator used the bot while it was public."""
    _note(*_operators_seen().values_list("group__telegram_id", flat=True))
    # Who was in which group is not known from before 0.2.0, but who opened a table there is.
    theirs = Player.objects.filter(telegram_id__in=operators.ids(), banned=False)
    tables = Match.objects.filter(opener__in=theirs, league_name="").values("group")
    leagues = League.objects.filter(organisers__in=theirs).values("group")
    used = Group.objects.filter(Q(pk__in=tables) | Q(pk__in=leagues), reachable=True)
    _note(*used.values_list("telegram_id", flat=True))


def _operators_seen() -> QuerySet[GroupMember]:
    return GroupMember.objects.filter(player__telegram_id__in=operators.ids(), player__banned=False)


def _note(*chats: int) -> None:
    ClubChat.objects.bulk_create([ClubChat(chat) for chat in chats], ignore_conflicts=True)


def _ids(chat: int) -> list[int]:
    group = find_group(chat)
    return [group.telegram_id, group.former_id or chat] if group else [chat]


def is_club_group(chat: int) -> bool:
    return ClubChat.objects.filter(chat__in=_ids(chat)).exists()


def groups() -> QuerySet[Group]:
    """The club's, while the bot is in them."""
    chats = ClubChat.objects.values("chat")
    return Group.objects.filter(Q(telegram_id__in=chats) | Q(former_id__in=chats), reachable=True)


def chats_to_ask() -> set[int]:
    """Also those that were opened so lately that their updates have yet to be handled."""
    chats = ClubChat.objects.values_list("chat", flat=True)
    stored = Group.objects.filter(Q(telegram_id__in=chats) | Q(former_id__in=chats))
    met = {chat for ids in stored.values_list("telegram_id", "former_id") for chat in ids}
    return (set(chats) - met) | {group.telegram_id for group in groups()}


def is_invited(newcomer: Newcomer) -> bool:
    """By the club, as far as we know it without asking Telegram."""
    if _is_banned(newcomer.telegram_id):
        return False
    seen = GroupMember.objects.filter(group__in=groups()).values("player")
    in_club = Q(telegram_id__in=operators.ids()) | Q(pk__in=seen)
    at_home = _leagues(newcomer).filter(group__in=groups())
    return at_home.exists() or _inviters(newcomer).filter(in_club).exists()


def sponsors(newcomer: Newcomer) -> set[int]:
    """If any of these is in one of the club's groups, the newcomer is let in."""
    if _is_banned(newcomer.telegram_id):
        return set()
    inviters = _inviters(newcomer).values_list("telegram_id", flat=True)
    return {newcomer.telegram_id, *filter(None, inviters)}


def _inviters(newcomer: Newcomer) -> QuerySet[Player]:
    unsaved = Player(pk=0, telegram_id=newcomer.telegram_id, username=newcomer.username)
    # A group's table is for its members, and a ladder's for the league's, link or no link.
    tables = Match.objects.filter(status=Status.LOBBY, group=None, league_name="")
    linked = tables.filter(invitation=_key(newcomer, "join"), challenges=None)
    tables = tables.filter(Q(pk__in=linked) | Q(pk__in=reservations.awaiting(unsaved)))
    hosts = Q(pk__in=tables.values("opener")) | Q(organises__in=_leagues(newcomer))
    return Player.objects.filter(hosts, banned=False)


def _leagues(newcomer: Newcomer) -> QuerySet[League]:
    theirs = Q(key=_key(newcomer, "invite"))
    if newcomer.username:
        theirs |= Q(username__iexact=newcomer.username)
    listed = Member.objects.filter(theirs, status=Member.Status.INVITED).values("league")
    return League.objects.filter(
        Q(key=_key(newcomer, "league")) | Q(pk__in=listed), archived_at=None
    )


def _key(newcomer: Newcomer, purpose: str) -> str:
    found = re.fullmatch(f"{purpose}-([0-9a-f]+)", newcomer.link)
    return found[1] if found else ""
