"""What Telegram tells us about chats: members who come and go, and groups that move."""

from django.utils import translation
from telegram import Chat, ChatMember, ChatMemberRestricted, ChatMemberUpdated, Message

from bot.handlers.request import send
from bot.models import Update
from bot.screens import welcome
from bot.ui.buttons import links
from games.accounts import reach
from games.matches import circle
from games.notices.services import release
from games.players.models import Group, Player
from games.players.services import find_group, find_player, meet_group


def _present(member: ChatMember) -> bool:
    gone = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return not gone and getattr(member, "is_member", True)


def our_status_changed(change: ChatMemberUpdated) -> None:
    chat, now = change.chat, change.new_chat_member
    if chat.type == Chat.PRIVATE:
        player = find_player(chat.id)
        if player and _present(now):
            reach.player_found(player)
        elif player:
            reach.player_lost(player, Player.Reach.BLOCKED)
    elif chat.type != Chat.CHANNEL:
        group = meet_group(chat.id, chat.title or "", change.from_user.language_code or "")
        if group.telegram_id != chat.id:
            return  # Late news of the chat that the group has moved out of.
        muted = isinstance(now, ChatMemberRestricted) and not now.can_send_messages
        if muted or not _present(now):
            reach.group_lost(group)
            return
        if not _present(change.old_chat_member) and not _may_be_upgraded(chat, group):
            _greet(group)
        reach.group_found(group)


def _may_be_upgraded(chat: Chat, group: Group) -> bool:
    """An upgrade reports us as joining the supergroup, before or after the news of the move.

    Where that may be so, the greeting waits for the message that someone has added us.
    """
    namesakes = Group.objects.filter(title=group.title).exclude(pk=group.pk)
    return chat.type == Chat.SUPERGROUP and (group.former_id is not None or namesakes.exists())


def _greet(group: Group) -> None:
    with translation.override(group.speaks):
        send(group.telegram_id, welcome.greeting())


def member_changed(change: ChatMemberUpdated) -> None:
    """Comes only where we are an admin, but also for a ban that leaves no message."""
    now = change.new_chat_member
    player, group = find_player(now.user.id), find_group(change.chat.id)
    if player and group and not _present(now):
        _forget_commands(player, group)
        circle.note_gone(group, player)
        put_out = _present(change.old_chat_member) and change.from_user != now.user
        if put_out or now.status == ChatMember.BANNED:
            reach.player_removed(player, group)


def service_message(message: Message) -> None:
    chat = message.chat
    if message.migrate_to_chat_id:
        reach.group_moved(chat.id, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        reach.group_moved(message.migrate_from_chat_id, chat.id)
    elif message.new_chat_title:
        meet_group(chat.id, message.new_chat_title)
    elif message.forum_topic_reopened or message.general_forum_topic_unhidden:
        release(chat.id)
    elif any(user.username == links.username for user in message.new_chat_members):
        if (group := find_group(chat.id)) and _may_be_upgraded(chat, group):
            _greet(group)
    elif leaver := message.left_chat_member:
        player, group = find_player(leaver.id), find_group(chat.id)
        if player and group:
            _forget_commands(player, group)
            if message.from_user != leaver:
                reach.player_removed(player, group)
            reach.player_left(player, group)


def _forget_commands(player: Player, group: Group) -> None:
    """Where members are hidden, their earlier commands would go on vouching for them."""
    commands = Update.objects.filter(chat=group.telegram_id, sender=player.telegram_id)
    commands.filter(state=Update.State.HANDLED).update(chat=None)
