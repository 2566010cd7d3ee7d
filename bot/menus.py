"""The command menus that Telegram shows beside the message box."""

from django.utils.translation import gettext as _
from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import TelegramError

from bot.database import log


async def publish(bot: Bot) -> None:
    private = [
        ("hand", _("Show my hand")),
        ("games", _("List my matches")),
        ("new", _("Open a table and invite friends")),
        ("practice", _("Play the computer")),
        ("puzzle", _("Today's puzzle")),
        ("tutorial", _("Learn the game")),
        ("league", _("My leagues")),
        ("rules", _("How Red7 is played")),
        ("settings", _("Time zone, quiet hours, vacation")),
        ("resign", _("Leave a match")),
        ("help", _("All that I can do")),
    ]
    group = [
        ("new", _("Open a table")),
        ("join", _("Take a seat")),
        ("leave", _("Give up my seat")),
        ("begin", _("Deal the cards")),
        ("table", _("Show the table")),
        ("league", _("This group's league")),
        ("standings", _("The league's table")),
        ("rematch", _("Play again")),
        ("cancel", _("Call off a table or a match")),
        ("rules", _("How Red7 is played")),
        ("help", _("All that I can do")),
    ]
    try:
        await bot.set_my_commands(private, BotCommandScopeAllPrivateChats())
        await bot.set_my_commands(group, BotCommandScopeAllGroupChats())
    except TelegramError as error:
        log.warning("The command menus are not set; the next start tries again: %s", error)
