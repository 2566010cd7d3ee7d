"""From an update to its handler, past the checks that every command and tap must pass."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import partial

import telegram
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from bot.buttons import Button, links, read_match_button
from bot.delivery import panels
from bot.handlers import chat_events, routes, typed
from bot.handlers.visit import Redirect, Toast, Visit, out_of_date, send
from bot.models import Update
from bot.screens.screen import Screen
from games.accounts import reach
from games.players.models import Player
from games.players.services import meet_group, meet_player
from games.refusal import Refusal

FLOOD_LIMIT, FLOOD_WINDOW = 60, timedelta(minutes=1)

_COMMAND = re.compile(r"\s*/ ?(\w+)(?:@(\w+))?(.*)", re.DOTALL)
_MATCH_NUMBER = re.compile(r"#([0-9]{1,15})\b")


def route(update: telegram.Update, row: Update) -> Toast | None:
    """Edited messages, and anything else that is not named here, are ignored."""
    if update.my_chat_member:
        chat_events.our_status_changed(update.my_chat_member)
    elif update.chat_member:
        chat_events.member_changed(update.chat_member)
    elif update.callback_query:
        return _tap(update.callback_query, row)
    elif update.message:
        panels.note_message(update.message.chat_id, update.message.message_id)
        chat_events.service_message(update.message)
        _message(update.message, row)
    return None


def apologise(row: Update) -> None:
    """Tells the sender that a handler failed, where that bothers nobody else."""
    if row.chat and row.chat == row.sender and not _earlier(row).filter(state="failed").exists():
        player = Player.objects.filter(telegram_id=row.chat).first() or Player()
        with translation.override(player.speaks):
            text = _(
                "Something went wrong on my side, and nothing has changed. Try again, or /hand."
            )
        send(row.chat, Screen(text))


def _message(message: telegram.Message, row: Update) -> None:
    private, text = message.chat.type == telegram.Chat.PRIVATE, message.text or ""
    command = _COMMAND.match(text) or (_COMMAND.match(typed.with_slash(text)) if private else None)
    name, addressee, rest = command.groups("") if command else ("", "", "")
    name = name.lower()
    if addressee and addressee.lower() != links.username.lower():
        return
    if not private and not addressee and name not in routes.COMMANDS:
        return
    if message.sender_chat or message.from_user is None:
        row.counted = True
        if _count(row) < FLOOD_LIMIT:
            _refuse_anonymous(message)
        return
    visit = _visit(message.from_user, message, row)
    # In a league's name, "#1" is not a match.
    visit.text = " ".join((rest if name == "league" else _MATCH_NUMBER.sub(" ", rest)).split())
    with translation.override((visit.group or visit.player).speaks):
        _attend(visit, row, name, partial(_command, visit, name, rest, message.reply_to_message))


def _refuse_anonymous(message: telegram.Message) -> None:
    with translation.override(meet_group(message.chat_id, "").speaks):
        why = _(
            "I can't tell who you are when you post anonymously or as a channel. "
            "Send it under your own name."
        )
    send(message.chat_id, Screen(why), topic=_topic(message), reply_to=message.message_id)


def _command(visit: Visit, name: str, rest: str, replied: telegram.Message | None) -> None:
    if name not in routes.COMMANDS:
        raise Refusal(
            _("I didn't understand that. /hand shows how to take your turn, and /help the rest.")
        )
    if visit.group and name in routes.PRIVATE_COMMANDS:
        raise _in_private_please()
    if not visit.group and name in routes.GROUP_COMMANDS:
        raise Refusal(_("Join a table in its group or by its link, or open your own with /new."))
    numbers = set(_MATCH_NUMBER.findall(rest))
    if len(numbers) > 1:
        raise Refusal(_("Name one match at a time."))
    if (
        not numbers
        and replied
        and replied.from_user
        and replied.from_user.username == links.username
    ):
        numbers = set(_MATCH_NUMBER.findall(replied.text or replied.caption or ""))
    visit.named = int(numbers.pop()) if len(numbers) == 1 else None
    routes.COMMANDS[name](visit)


def _in_private_please() -> Refusal:
    url = links.start("hello")
    text = _("Send me that in our private chat, where nobody else can see it.")
    return Redirect(text, [[Button(_("Open the chat"), url=url)]], url)


def _tap(tap: telegram.CallbackQuery, row: Update) -> Toast:
    toast, data = Toast(tap.id), tap.data or ""
    if tap.message:
        visit = _visit(tap.from_user, tap.message, row)
        visit.toast, action = toast, data.partition(":")[0]
        # A toast is for the one who tapped; a message in a group is for everyone.
        reader = visit.group if visit.group and action in routes.POSTING_BUTTONS else visit.player
        with translation.override(reader.speaks):
            _attend(visit, row, action, partial(_button, visit, action, data))
    return toast


def _button(visit: Visit, action: str, data: str) -> None:
    if visit.group and action in routes.PRIVATE_BUTTONS:
        raise out_of_date()
    if action in routes.PLAIN_BUTTONS:
        visit.text = " ".join(data.split(":")[1:])
        routes.PLAIN_BUTTONS[action](visit)
        return
    match, arguments = read_match_button(data) or (None, [])
    if match is None or (visit.group and visit.group != match.group):
        raise out_of_date()
    routes.MATCH_BUTTONS[action](visit, match, *arguments)


def _visit(user: telegram.User, message: telegram.MaybeInaccessibleMessage, row: Update) -> Visit:
    player = meet_player(
        user.id,
        name=user.full_name,
        username=user.username or "",
        language=user.language_code or "",
    )
    chat, group = message.chat, None
    if chat.type == telegram.Chat.PRIVATE:
        reach.player_found(player)
    else:
        group = meet_group(chat.id, chat.title or "", player.speaks)
    return Visit(
        player=player,
        group=group,
        chat=group.telegram_id if group else chat.id,
        topic=_topic(message),
        message_id=message.message_id,
        received_at=row.received_at,
        sent_at=message.date,
        memberships=row.memberships,
        on_photo=bool(getattr(message, "photo", None)),
    )


def _topic(message: telegram.MaybeInaccessibleMessage) -> int | None:
    # An ordinary reply has a thread id too, which cannot be posted to.
    in_topic = isinstance(message, telegram.Message) and message.is_topic_message
    return getattr(message, "message_thread_id", None) if in_topic else None


def _attend(visit: Visit, row: Update, name: str, handler: Callable[[], None]) -> None:
    """Runs the handler. If it refuses, all that it did is undone and the sender is told."""
    row.counted = True
    try:
        with transaction.atomic():
            if visit.player.banned and name not in routes.RIGHTS:
                raise Refusal(_("The operator of this bot has banned you from it."))
            if name not in routes.MOVES and _count(row) >= FLOOD_LIMIT:
                raise Refusal
            handler()
            row.counted = not visit.played
    except Refusal as refusal:
        if (count := _count(row)) < FLOOD_LIMIT:
            visit.refuse(refusal)
        elif count == FLOOD_LIMIT or visit.toast:
            visit.say(_("That is too much at once. For a minute I'll take only your moves."))


def _earlier(row: Update) -> QuerySet[Update]:
    since = row.received_at - FLOOD_WINDOW
    return Update.objects.filter(sender=row.sender, received_at__gt=since, pk__lt=row.pk)


def _count(row: Update) -> int:
    return _earlier(row).filter(counted=True)[: FLOOD_LIMIT + 1].count()
