"""Finding out what someone is in a group."""

import telegram
from django.db import transaction
from telegram import ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.handlers.request import UNKNOWN
from bot.models import Update
from games.accounts import reach
from games.players.services import find_group, find_player

TRIES = 3
HIDDEN = "hidden"  # no admin, and Telegram will not say whether they are a member


async def ask(bot: telegram.Bot, chat: int, person: int) -> str:
    for _ in range(TRIES):
        try:
            return await _status(bot, chat, person)
        except ChatMigrated as moved:
            chat = moved.new_chat_id
        except (BadRequest, Forbidden):
            break
        except TelegramError:
            continue
    return UNKNOWN


async def _status(bot: telegram.Bot, chat: int, person: int) -> str:
    try:
        member = await bot.get_chat_member(chat, person)
    except BadRequest:
        # A group that hides its members from us still lists its admins.
        admins = await bot.get_chat_administrators(chat)
        return next((admin.status for admin in admins if admin.user.id == person), HIDDEN)
    # Someone can be restricted in a group that they are not in.
    return member.status if getattr(member, "is_member", True) else ChatMember.LEFT


@transaction.atomic
def record(update: Update, chat: int, status: str) -> None:
    """Lets the update be handled again, with the answer."""
    assert update.sender is not None
    commands_there = Update.objects.filter(chat=chat, sender=update.sender, counted=True)
    if status == HIDDEN and commands_there.exists():
        status = ChatMember.MEMBER
    known = update.memberships | {str(chat): status}
    Update.objects.filter(pk=update.pk).update(memberships=known, due_at=None)
    if status == ChatMember.BANNED:
        player, group = find_player(update.sender), find_group(chat)
        if player and group:
            reach.player_removed(player, group)
