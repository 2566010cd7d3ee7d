"""From an update to its handler, past the checks that every command and tap must pass."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import telegram
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from bot import inbox, repeats
from bot.delivery.sitting import in_app
from bot.delivery.sitting import rows as sittings
from bot.handlers import chat_events, commands, reader, settings, talk, typed
from bot.handlers.request import ChatRequest, Toast, out_of_date, send
from bot.models import Update
from bot.ui.buttons import Action, Button, links, read_match_button
from bot.ui.screen import Redirect, Screen
from games.accounts import reach
from games.common.refusal import Refusal
from games.matches import circle, queries, timekeeping
from games.matches.locking import lock_for_move
from games.matches.models import Match
from games.notices.models import Kind
from games.notices.services import tell
from games.players import fingerprints, languages
from games.players.models import Player
from games.players.services import find_player, meet_group, meet_player

FLOOD_LIMIT, FLOOD_WINDOW = 60, timedelta(minutes=1)
NOBODY = 0  # the id of the unsaved player who stands in for an anonymous sender
# An older message's first text may no longer be on record, to tell a real edit by.
EDITS_MATTER_FOR = timedelta(days=1)


def route(update: telegram.Update, row: Update, *, hasty: bool) -> Toast | None:
    """Anything not named here is ignored. In haste, a move that is refused raises."""
    if update.my_chat_member:
        chat_events.our_status_changed(update.my_chat_member)
    elif update.chat_member:
        chat_events.member_changed(update.chat_member)
    elif update.callback_query:
        return _tap(update.callback_query, row, hasty)
    elif update.message:
        chat_events.service_message(update.message)
        if command := _meant_for_us(update.message):
            _message(update.message, command, row, hasty)
            return None
    elif update.edited_message:
        _edited(update.edited_message, row)
    # Someone who has been forgotten stays so until they ask us for something.
    if row.sender and row.sender > 0 and not find_player(row.sender):
        inbox.disown(row.sender, until=row)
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


def _meant_for_us(message: telegram.Message) -> reader.Command | None:
    # A service message has neither, whatever kinds Telegram comes to add.
    if not (message.text or message.effective_attachment):
        return None
    command = reader.read(message.text or "")
    if command.addressee not in ("", links.username.lower()):
        return None
    if message.chat.type == telegram.Chat.PRIVATE:
        return command
    ours = command.addressee or command.name in commands.COMMANDS
    return command if ours and not message.forward_origin else None


def _message(message: telegram.Message, command: reader.Command, row: Update, hasty: bool) -> None:
    request = _request(_author(message), message, row)
    if not request.group:
        sittings.note_act(request.chat, request.player, row.received_at, typed=message.id)
    if not command.name and not message.forward_origin:
        command = typed.without_slash(request, command)
    request.message, request.text, request.as_typed = message, command.text, command.as_typed
    with translation.override(request.reader.speaks):
        _attend(request, command.name, partial(_command, request, command, message), hasty)


def _author(message: telegram.Message) -> telegram.User | None:
    return None if message.sender_chat else message.from_user


def _edited(message: telegram.Message, row: Update) -> None:
    """An edit is never obeyed, since its first text may have been. Its author is told so."""
    command, author = _meant_for_us(message), _author(message)
    recent = row.received_at - message.date < EDITS_MATTER_FOR
    known = author is None or find_player(author.id)
    if command and message.text and recent and known and not repeats.changes_nothing(row):
        request = _request(author, message, row)
        with translation.override(request.reader.speaks):
            _attend(request, "", _send_it_again, hasty=False)


def _send_it_again() -> None:
    raise Refusal(_("I don't act on an edited message. Send it again as a new one."))


def _command(request: ChatRequest, command: reader.Command, message: telegram.Message) -> None:
    name = command.name
    if message.forward_origin:
        raise Refusal(_("I don't act on a forwarded message. If you mean it, type it yourself."))
    if not name and message.text and not request.group:
        replied = _matches_in(message.reply_to_message)
        request.named = min(replied) if len(replied) == 1 else None
        talk.words(request)
        return
    if not name and not request.group and talk.is_hand_or_result(message.reply_to_message):
        raise Refusal(_("Table talk takes text only, so nobody has seen that. Type it instead."))
    if name not in commands.COMMANDS:
        raise Refusal(
            _("I didn't understand that. /hand shows how to take your turn, and /help the rest.")
        )
    if not _author(message) and commands.needs_identity(name, command.text):
        raise Refusal(
            _(
                "I can't tell who you are when you post anonymously or as a channel. "
                "Send it under your own name."
            )
        )
    if request.group and name in commands.PRIVATE_COMMANDS:
        url = links.start("hello")
        text = _("Send me that in our private chat, where nobody else can see it.")
        raise Redirect(text, [[Button(_("Open the chat"), url=url)]], url)
    if len(command.numbers) > 1:
        raise Refusal(_("Name one match at a time."))
    numbers = command.numbers or _matches_in(message.reply_to_message)
    request.named = min(numbers) if len(numbers) == 1 else None
    commands.COMMANDS[name](request)


def _matches_in(replied: telegram.Message | None) -> frozenset[int]:
    if not (replied and replied.from_user and replied.from_user.username == links.username):
        return frozenset()
    return frozenset(map(int, reader.MATCH_NUMBER.findall(replied.text or replied.caption or "")))


def _tap(tap: telegram.CallbackQuery, row: Update, hasty: bool) -> Toast:
    toast, data = Toast(tap.id), tap.data or ""
    action = data.partition(":")[0]
    if action == Action.FORGET and not find_player(tap.from_user.id):
        # A second tap: to meet them now would store them again.
        inbox.disown(tap.from_user.id, until=row)
        with translation.override(languages.nearest(tap.from_user.language_code or "")):
            toast.text = _("Done. If you write to me again, you start afresh.")
    elif tap.message:
        request = _request(tap.from_user, tap.message, row)
        request.toast, request.replied_to = toast, getattr(tap.message, "reply_to_message", None)
        if not request.group:
            hand = request.message_id if action in commands.HAND_BUTTONS else None
            sittings.note_act(request.chat, request.player, row.received_at, tapped=hand)
        # A toast is for the one who tapped; a message in a group is for everyone.
        told = request.reader if action in commands.POSTING_BUTTONS else request.player
        with translation.override(told.speaks):
            _attend(request, action, partial(_button, request, action, data), hasty)
    return toast


def _button(request: ChatRequest, action: str, data: str) -> None:
    if request.group and action in commands.PRIVATE_BUTTONS:
        raise out_of_date()
    if action in commands.PLAIN_BUTTONS:
        request.text = " ".join(data.split(":")[1:])
        commands.PLAIN_BUTTONS[action](request)
        return
    find = _locked if action in commands.MOVES else queries.find
    match, arguments = read_match_button(data, find) or (None, [])
    if match is None or (request.group and request.group != match.group):
        raise out_of_date()
    request.hand_of = match.pk if action in commands.HAND_BUTTONS else None
    commands.MATCH_BUTTONS[action](request, match, *arguments)


def _locked(pk: int) -> Match | None:
    return next(iter(lock_for_move(pk=pk)), None)


def _request(
    user: telegram.User | None, message: telegram.MaybeInaccessibleMessage, row: Update
) -> ChatRequest:
    chat, group, memberships = message.chat, None, row.memberships
    if user is None:
        player, group = Player(pk=NOBODY), meet_group(chat.id, chat.title or "")
        # Only a group's admins can post in its name.
        status = "administrator" if row.sender == chat.id else "left"
        memberships = {str(group.telegram_id): status}
    else:
        player = meet_player(
            user.id,
            name=user.full_name,
            username=user.username or "",
            language=user.language_code or "",
        )
        if chat.type == telegram.Chat.PRIVATE:
            if player.reach == Player.Reach.UNOPENED:
                settings.offer_languages(player, chat.id)
            reach.player_found(player)
            if player.in_app_until:
                in_app.leave(player, timezone.now())
        else:
            group = meet_group(chat.id, chat.title or "", player.speaks)
            circle.note_member(group, player)
    return ChatRequest(
        player=player,
        group=group,
        chat=group.telegram_id if group else chat.id,
        topic=_topic(message),
        message_id=message.message_id,
        update=row,
        sent_at=message.date,
        memberships=memberships,
        on_photo=bool(getattr(message, "photo", None)),
    )


def _topic(message: telegram.MaybeInaccessibleMessage) -> int | None:
    # An ordinary reply has a thread id too, which cannot be posted to.
    in_topic = isinstance(message, telegram.Message) and message.is_topic_message
    return getattr(message, "message_thread_id", None) if in_topic else None


def _attend(request: ChatRequest, name: str, handler: Callable[[], None], hasty: bool) -> None:
    """Runs the handler. If it refuses, all that it did is undone and the sender is told."""
    row = request.update
    timekeeping.note_unheard(request.player, row.received_at)
    undoable = not (hasty and name in commands.MOVES)
    try:
        with transaction.atomic(savepoint=undoable):
            if request.player.banned and name not in commands.ALLOWED_WHEN_BANNED:
                raise Refusal(_("The operator of this bot has banned you from it."))
            if name not in commands.MOVES and _count(row) >= FLOOD_LIMIT:
                raise Refusal
            handler()
    except Refusal as refusal:
        if not undoable:
            raise
        request.played = False
        if (count := _count(row)) < FLOOD_LIMIT:
            request.refuse(refusal)
            if request.hand_of:
                tell(request.chat, Kind.HAND, request.hand_of, stale=True)
        elif count == FLOOD_LIMIT or request.toast:
            request.say(_("That is too much at once. For a minute I'll take only your moves."))
    if not request.played:
        Update.objects.filter(pk=row.pk).update(counted=True)


def _earlier(row: Update) -> QuerySet[Update]:
    since = row.received_at - FLOOD_WINDOW
    senders = row.sender, fingerprints.alias(row.sender or 0)
    return Update.objects.filter(sender__in=senders, received_at__gt=since, pk__lt=row.pk)


def _count(row: Update) -> int:
    return _earlier(row).filter(counted=True)[: FLOOD_LIMIT + 1].count()
