"""What Telegram tells us about chats: members who come and go, and groups that move."""

from django.utils import translation
from telegram import Chat, ChatMemberRestricted, ChatMemberUpdated, Message

from bot.handlers.visit import send
from bot.screens import welcome
from games.accounts import reach
from games.players.models import Player
from games.players.services import find_group, meet_group

_GONE = ("left", "kicked")


def our_status_changed(change: ChatMemberUpdated) -> None:
    chat, now = change.chat, change.new_chat_member
    if chat.type == Chat.PRIVATE:
        player = Player.objects.filter(telegram_id=chat.id).first()
        if player and now.status in _GONE:
            reach.player_lost(player, Player.Reach.BLOCKED)
        elif player:
            reach.player_found(player)
    elif chat.type != Chat.CHANNEL:
        group = meet_group(chat.id, chat.title or "", change.from_user.language_code or "")
        if group.telegram_id != chat.id:
            return  # Late news of the chat that the group has moved out of.
        if now.status in _GONE or (
            isinstance(now, ChatMemberRestricted) and not now.can_send_messages
        ):
            reach.group_lost(group)
            return
        if change.old_chat_member.status in _GONE:
            with translation.override(group.speaks):
                send(chat.id, welcome.greeting())
        reach.group_found(group)


def service_message(message: Message) -> None:
    if message.migrate_to_chat_id:
        reach.group_moved(message.chat_id, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        reach.group_moved(message.migrate_from_chat_id, message.chat_id)
    elif message.new_chat_title:
        meet_group(message.chat_id, message.new_chat_title)
    elif message.left_chat_member and (group := find_group(message.chat_id)):
        for player in Player.objects.filter(telegram_id=message.left_chat_member.id):
            reach.player_left(player, group)
