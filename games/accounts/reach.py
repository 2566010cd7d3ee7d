"""Losing and regaining touch with a player or a group."""

from django.db.models import QuerySet

from games.accounts.services import withdraw
from games.core.game import Cause
from games.leagues.services import members
from games.matches import challenges, circle, lobbies, news, queries
from games.matches.models import UNDER_WAY, Match, Status
from games.notices import services as notices
from games.notices.models import Kind
from games.players.models import Group, GroupMember, Player
from games.players.services import change, meet_group


def player_found(player: Player) -> None:
    if player.reach == Player.Reach.OPEN or player.telegram_id is None:
        return
    change(player, reach=Player.Reach.OPEN)
    notices.release(player.telegram_id)
    matches = queries.running(player)
    for match in matches:
        notices.tell(player.telegram_id, Kind.HAND, match.pk)
        news.show_table(match)
    if matches:
        # They may have cleared the chat, so the hand is posted anew.
        notices.tell(player.telegram_id, Kind.HAND, asked=True)


def player_lost(player: Player, reach: Player.Reach) -> None:
    """Tells those they play with, once. Someone who deleted their account cannot come back."""
    if player.reach == reach:
        return
    change(player, reach=reach)
    told: set[int | None] = set()
    for match in queries.running(player):
        others = {seat.player.telegram_id for seat in match.staying if seat.player != player}
        audience = {match.group.telegram_id} if match.group and match.group.reachable else others
        for address in audience - told:
            notices.tell(address, Kind.PLAYER_LOST, match.pk, player=player.pk, reach=reach)
        told |= audience
    if reach == Player.Reach.DELETED:
        withdraw(player, Cause.FORCED)
    challenges.drop(player)
    for lobby in queries.under_way(player).filter(status=Status.LOBBY):
        lobbies.leave(lobby, player)


def player_left(player: Player, group: Group) -> None:
    """They lose their seats in the group's lobbies, and can finish its matches in private."""
    _leave_lobbies(player, group)
    if match := queries.under_way(player).filter(group=group).first():
        notices.tell(player.telegram_id, Kind.LEFT_GROUP, match.pk)


def player_removed(player: Player, group: Group) -> None:
    """Put out or banned by an admin. We may learn it several times, and in several ways."""
    members.removed_from_group(player, group)
    _leave_lobbies(player, group)


def _leave_lobbies(player: Player, group: Group) -> None:
    circle.note_gone(group, player)
    challenges.drop(player, group=group)
    for lobby in queries.under_way(player).filter(group=group, status=Status.LOBBY):
        lobbies.leave(lobby, player)


def group_found(group: Group) -> None:
    if not group.reachable:
        change(group, reachable=True)
        notices.release(group.telegram_id)
        _show_tables(group)


def group_lost(group: Group, *, told: bool = False) -> None:
    was_reachable = group.reachable
    change(group, reachable=False)
    if was_reachable and not told:
        seats = {seat.player_id: seat for match in _under_way(group) for seat in match.staying}
        news.tell_seats(seats.values(), Kind.GROUP_LOST)


def group_moved(old_id: int, new_id: int) -> None:
    """Follows a group to its id as a supergroup. Any number of calls have the effect of one."""
    group = Group.objects.select_for_update().get(pk=meet_group(old_id, "").pk)
    if group.telegram_id == new_id:
        return
    # A message from the supergroup may have come before the news of the move.
    for double in Group.objects.filter(telegram_id=new_id):
        double.matches.update(group=group)
        double.leagues.update(group=group)
        for member in GroupMember.objects.filter(group=double):
            circle.note_member(group, member.player)
        double.delete()
    change(group, telegram_id=new_id, former_id=old_id, reachable=True)
    group.leagues.update(card=None)  # A supergroup numbers its messages afresh.
    unsent = notices.unsent(old_id)
    unsent.filter(kind=Kind.TIDY).delete()
    unsent.update(address=new_id)
    notices.release(new_id)
    _show_tables(group)


def _under_way(group: Group) -> QuerySet[Match]:
    return group.matches.filter(status__in=UNDER_WAY).order_by("pk")


def _show_tables(group: Group) -> None:
    for match in _under_way(group):
        news.show_table(match, fresh=True)
