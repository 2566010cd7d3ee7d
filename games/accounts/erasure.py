"""Forgetting a person. A nameless player stays in their seats, to keep others' results whole."""

import re

from django.db.models import Q, QuerySet

from games.accounts import contacts
from games.accounts.services import withdraw
from games.core.game import Cause
from games.leagues.models import Act, League, Member
from games.leagues.services import aliases, roster
from games.leagues.services.acts import By
from games.notices.models import Notice
from games.players import fingerprints
from games.players.models import Player
from games.talk import services as talk


def unused_leagues(player: Player) -> QuerySet[League]:
    """Those that nobody else has a part in, and that never played. They go with their organiser."""
    others = Member.objects.exclude(player=player).values("league")
    shared = Player.organises.through.objects.exclude(player=player).values("league")
    theirs = League.objects.filter(pk__in=player.organises.all())
    played = theirs.filter(seasons__entries__isnull=False)
    return theirs.exclude(Q(pk__in=others) | Q(pk__in=shared) | Q(pk__in=played))


def forget(player: Player) -> None:
    player = Player.objects.get(pk=player.pk)
    for league in unused_leagues(player):
        Notice.objects.filter(data__league=league.pk).delete()
        for rows in (league.acts, league.members, league.seasons):
            rows.all().delete()
        league.delete()
    withdraw(player, Cause.PLAYER, By(player))
    _blot_out(player)
    contacts.erase(player)
    talk.erase(player)
    player.seats.update(here_until=None, busy=False, coming=None, called_at=None)
    player.aliases.all().delete()
    player.drafts.all().delete()
    for member in player.memberships.all():
        for invitation in member.league.members.filter(status=Member.Status.INVITED):
            if roster.is_for(invitation, member):
                invitation.delete()
    player.memberships.update(listed_as="")
    if player.username:
        invited = Member.objects.filter(status=Member.Status.INVITED)
        invited.filter(username__iexact=player.username).delete()
    Notice.objects.filter(address=player.telegram_id or 0).delete()
    fingerprint = fingerprints.of(player.telegram_id) if _must_be_known_again(player) else ""
    Player(pk=player.pk, banned=player.banned, fingerprint=fingerprint).save()


def _must_be_known_again(player: Player) -> bool:
    return (
        player.banned
        or contacts.is_stopped(player)
        or player.memberships.filter(status=Member.Status.SUSPENDED).exists()
        or Act.objects.filter(verb="founded", by=player).exists()
    )


def _blot_out(player: Player) -> None:
    """Reasons are free text. Those about them go whole, and the others lose their names."""
    about_them = Q(about=player) | Q(other=player) | Q(fixture__participants__player=player)
    Act.objects.filter(pk__in=Act.objects.filter(about_them).values("pk")).update(reason="")
    words = sorted(aliases.names_of(player), key=len, reverse=True)
    if not words:
        return
    named = re.compile(rf"@?(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)
    theirs = Q(league__in=player.memberships.values("league")) | Q(league=None)
    theirs |= Q(league__in=Act.objects.filter(Q(by=player) | Q(about=player)).values("league"))
    theirs |= Q(verb__in=("banned", "merged"))  # The operator's reason, repeated in a league.
    for act in Act.objects.filter(theirs).exclude(reason="").only("reason").iterator():
        if named.search(act.reason):
            Act.objects.filter(pk=act.pk).update(reason=named.sub("…", act.reason))
