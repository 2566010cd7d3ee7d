"""The Bot API methods that act in a chat."""

import time
from typing import Any

from bot.playground import photos
from bot.playground.chats import Chat, Document, Message, now
from bot.playground.keyboards import parse_deep_link, parse_keyboard
from bot.playground.markup import parse_html, parse_plain
from bot.playground.protocol import Json, Refusal, param, too_many_requests
from bot.playground.world import World

MAX_RAW_BYTES = 32768
MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_TOAST = 200
ANSWER_SECONDS = 15
DELETE_SECONDS = 48 * 60 * 60


def send_message(world: World, params: Json) -> Json:
    chat = _writable_chat(world, params)
    return _send(world, Message(chat, world.bot, **_text(world, params)), params)


def send_document(world: World, params: Json) -> Json:
    chat = _writable_chat(world, params)
    document = params.get("document")
    if not isinstance(document, Document):
        raise Refusal("there is no document in the request")
    if not document.content:
        raise Refusal("file must be non-empty")
    message = Message(chat, world.bot, **_caption(world, params), document=document)
    return _send(world, message, params)


def send_photo(world: World, params: Json) -> Json:
    chat = _chat(world, params)
    photo = _photo(world, chat, params, params.get("photo"))
    return _send(world, Message(chat, world.bot, **_caption(world, params), photo=photo), params)


def edit_message_text(world: World, params: Json) -> Json:
    message = _editable_message(world, params)
    if message.document or message.photo:
        raise Refusal("there is no text in the message to edit")
    return _edit(world, message, params, **_text(world, params))


def edit_message_caption(world: World, params: Json) -> Json:
    message = _editable_message(world, params)
    if not (message.document or message.photo):
        raise Refusal("there is no caption in the message to edit")
    return _edit(world, message, params, **_caption(world, params))


def edit_message_media(world: World, params: Json) -> Json:
    message = _editable_message(world, params)
    media = param(params, "media", Json())
    if param(media, "type", "") != "photo":
        raise Refusal("can't parse InputMedia: the playground takes only photos")
    photo = _photo(world, message.chat, params, param(media, "media", ""))
    return _edit(world, message, params, **_caption(world, media), photo=photo, document=None)


def edit_message_reply_markup(world: World, params: Json) -> Json:
    return _edit(world, _editable_message(world, params), params)


def delete_message(world: World, params: Json) -> bool:
    chat = _chat(world, params)
    message = chat.by_id.get(param(params, "message_id", 0))
    if not message:
        raise Refusal("message to delete not found")
    if not (message.from_bot or chat.user or world.bot.id in chat.admins):
        raise Refusal("message can't be deleted")
    if now() - message.date > DELETE_SECONDS:
        raise Refusal("message can't be deleted for everyone")
    del chat.by_id[message.id]
    return True


def answer_callback_query(world: World, params: Json) -> bool:
    tap = world.taps.get(param(params, "callback_query_id", ""))
    if not tap or tap.answered or time.time() - tap.at > ANSWER_SECONDS:
        raise Refusal("query is too old and response timeout expired or query ID is invalid")
    text, url = param(params, "text", ""), param(params, "url", "")
    if len(text) > MAX_TOAST:
        raise Refusal("MESSAGE_TOO_LONG")
    if url and not parse_deep_link(url, world.username):
        raise Refusal("URL_INVALID")
    tap.text, tap.url, tap.alert = text or None, url or None, param(params, "show_alert", False)
    tap.answered = True
    return True


def get_chat_member(world: World, params: Json) -> Json:
    chat = _chat(world, params)
    number = param(params, "user_id", 0)
    user = world.bot if number == world.bot.id else world.users.get(number)
    if not user:
        raise Refusal("user not found")
    if chat.members_hidden and user is not world.bot and world.bot.id not in chat.admins:
        raise Refusal("CHAT_ADMIN_REQUIRED")
    return {"user": user.wire(), "status": "member"} if user is chat.user else chat.member(user)


def get_chat_administrators(world: World, params: Json) -> list[Json]:
    chat = _chat(world, params)
    if chat.user:
        raise Refusal("there are no administrators in the private chat")
    admins = [world.users.get(number, world.bot) for number in sorted(chat.admins)]
    return [chat.member(user) for user in admins if chat.has(user)]


def _chat(world: World, params: Json) -> Chat:
    """The chat of the call, if the bot can reach it."""
    number = params.get("chat_id")
    chat = world.chats.get(number) if isinstance(number, int) else None
    if not chat:
        raise Refusal("chat not found" if number else "chat_id is empty")
    if chat.upgraded_to:
        raise Refusal(
            "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.upgraded_to
        )
    if chat.deleted:
        raise Refusal("the group chat was deleted", 403)
    if chat.user and chat.user.deleted:
        raise Refusal("user is deactivated", 403)
    match chat.type, chat.status(world.bot):
        case "private", "left":
            raise Refusal("bot can't initiate conversation with a user", 403)
        case "private", "kicked":
            raise Refusal("bot was blocked by the user", 403)
        case kind, "left":
            raise Refusal(f"bot is not a member of the {kind} chat", 403)
        case kind, "kicked":
            raise Refusal(f"bot was kicked from the {kind} chat", 403)
    return chat


def _writable_chat(world: World, params: Json) -> Chat:
    chat = _chat(world, params)
    if chat.status(world.bot) == "restricted":
        raise Refusal("not enough rights to send text messages to the chat")
    return chat


def _editable_message(world: World, params: Json) -> Message:
    message = _chat(world, params).by_id.get(param(params, "message_id", 0))
    if not message:
        raise Refusal("message to edit not found")
    if not (message.from_bot and message.editable):
        raise Refusal("message can't be edited")
    return message


def _text(world: World, params: Json) -> Json:
    param(param(params, "link_preview_options", Json()), "is_disabled", False)
    text, entities = _parse(world, param(params, "text", ""), params)
    if not text:
        raise Refusal("message text is empty")
    if len(text) > MAX_TEXT:
        raise Refusal("message is too long")
    return {"text": text, "entities": entities, "html": params["text"]}


def _caption(world: World, params: Json) -> Json:
    source = param(params, "caption", "")
    text, entities = _parse(world, source, params)
    if len(text) > MAX_CAPTION:
        raise Refusal("message caption is too long")
    return {"text": text, "entities": entities, "html": source}


def _photo(world: World, chat: Chat, params: Json, upload: object) -> bytes:
    if not chat.photos_allowed or chat.status(world.bot) == "restricted":
        raise Refusal("not enough rights to send photos to the chat")
    if isinstance(upload, str):
        if not upload.startswith("attach://"):
            raise Refusal("wrong file identifier/HTTP URL specified")
        upload = params.get(upload.removeprefix("attach://"))
    if not isinstance(upload, Document):
        raise Refusal("there is no photo in the request")
    return photos.checked(upload.content)


def _parse(world: World, source: str, params: Json) -> tuple[str, list[Json]]:
    if len(source.encode()) > MAX_RAW_BYTES:
        raise Refusal("text is too long")
    match param(params, "parse_mode", "").lower():
        case "":
            return parse_plain(source)
        case "html":
            return parse_html(source, world.users)
    raise Refusal("unsupported parse_mode")


def _send(world: World, message: Message, params: Json) -> Json:
    chat = message.chat
    markup = param(params, "reply_markup", Json())
    message.from_bot = True
    message.keyboard = parse_keyboard(markup, chat)
    message.editable = not markup or "inline_keyboard" in markup
    message.silent = param(params, "disable_notification", False)
    message.reply_to = _replied(chat, param(params, "reply_parameters", Json()))
    inherited = message.reply_to.topic if message.reply_to else None
    message.topic = param(params, "message_thread_id", 0) or inherited
    if message.topic and message.topic not in chat.topics:
        raise Refusal("message thread not found")
    if not chat.topics[message.topic] if message.topic else chat.general_closed:
        raise Refusal("TOPIC_CLOSED")
    _spend(world, chat)
    chat.bot_posted_last = True
    return chat.post(message).wire()


def _replied(chat: Chat, reply: Json) -> Message | None:
    message = chat.by_id.get(param(reply, "message_id", 0))
    if reply and not message and not param(reply, "allow_sending_without_reply", False):
        raise Refusal("message to be replied not found")
    return message


def _edit(world: World, message: Message, params: Json, **changes: Any) -> Json:
    changes["keyboard"] = parse_keyboard(param(params, "reply_markup", Json()), message.chat)
    _spend(world, message.chat)
    # Markup that is written differently but reads the same is no change.
    if all(getattr(message, name) == changes[name] for name in changes.keys() - {"html"}):
        raise Refusal(
            "message is not modified: specified new message content and reply markup are exactly"
            " the same as a current content and reply markup of the message"
        )
    vars(message).update(changes, edit_date=now())
    return message.wire()


def _spend(world: World, chat: Chat) -> None:
    if world.limits and (wait := world.allowance.take(chat)):
        world.exceeded += 1
        raise too_many_requests(wait)
