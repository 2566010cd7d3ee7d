"""The newcomer's world, kept in a JSON file between runs."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict
from pathlib import Path

from bot.playground import photos
from bot.playground.acts import PLACEHOLDERS, Telegram
from bot.playground.chats import Chat, Document, Message, User, now
from bot.playground.protocol import Json
from bot.playground.snapshot import CAST
from bot.playground.updates import UpdateQueue, Waiting

LOG_SIZE = 1000
PHOTOS_KEPT = 5


def load_playground(path: Path | str) -> Telegram:
    telegram = Telegram()
    telegram.log_size = LOG_SIZE
    # After a crash the file is older than the bot's memory, and the bot skips ids that it knows.
    telegram.next_update_id = now()
    if Path(path).exists():
        _restore(telegram, json.loads(Path(path).read_bytes()))
    else:
        users = [telegram.add_user(name) for name in CAST]
        telegram.add_bot(telegram.add_group("Friday club", users, admins=users[:1]), by=users[0])
    return telegram


def save_playground(telegram: Telegram, path: Path | str) -> None:
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    with telegram.lock:
        saved = {
            "users": [_fields(user, without="chat") for user in telegram.users.values()],
            "chats": [_dump_chat(chat) for chat in telegram.chats.values()],
            "queue": asdict(telegram.queue),
            "next_update_id": telegram.next_update_id,
            "commands": list(telegram.commands.items()),
            "descriptions": telegram.descriptions,
            "short_descriptions": telegram.short_descriptions,
        }
        draft.write_text(json.dumps(saved))
        draft.replace(path)


def _fields(record: object, without: str) -> Json:
    return {name: value for name, value in vars(record).items() if name != without}


def _dump_chat(chat: Chat) -> Json:
    # A table that is edited in place may be an old message with a new photo.
    with_photo = [message for message in chat.messages if message.photo]
    kept = sorted(with_photo, key=lambda message: message.edit_date or message.date)[-PHOTOS_KEPT:]
    return _fields(chat, without="user") | {
        "admins": list(chat.admins),
        "statuses": list(chat.statuses.items()),
        "topics": list(chat.topics.items()),
        "by_id": [_dump_message(message, message in kept) for message in chat.messages],
    }


def _dump_message(message: Message, keep_photo: bool) -> Json:
    document, photo = message.document, message.photo
    return _fields(message, without="chat") | {
        "sender": message.sender.id,
        "reply_to": message.reply_to and message.reply_to.id,
        "document": document and [document.name, b64encode(document.content).decode()],
        "photo": photo and (b64encode(photo).decode() if keep_photo else photos.dimensions(photo)),
    }


def _restore(telegram: Telegram, saved: Json) -> None:
    telegram.users = {fields["id"]: User(**fields) for fields in saved["users"]}
    senders = {user.id: user for user in (telegram.bot, *PLACEHOLDERS.values())} | telegram.users
    for fields in saved["chats"]:
        chat = telegram.chats[fields["id"]] = _load_chat(fields, senders)
        if chat.user:
            chat.user.chat = chat
    waiting = [Waiting(**entry) for entry in saved["queue"]["waiting"]]
    telegram.queue = UpdateQueue(**saved["queue"] | {"waiting": waiting})
    telegram.next_update_id = max(telegram.next_update_id, saved["next_update_id"])
    telegram.commands = {tuple(key): commands for key, commands in saved["commands"]}
    telegram.descriptions = saved["descriptions"]
    telegram.short_descriptions = saved["short_descriptions"]


def _load_chat(fields: Json, users: dict[int, User]) -> Chat:
    messages = fields.pop("by_id")
    chat = Chat(
        admins=set(fields.pop("admins")),
        statuses=dict(fields.pop("statuses")),
        topics=dict(fields.pop("topics")),
        user=users.get(fields["id"]),
        **fields,
    )
    for message in messages:
        document = message.pop("document")
        chat.by_id[message["id"]] = Message(
            chat=chat,
            sender=users[message.pop("sender")],
            reply_to=chat.by_id.get(message.pop("reply_to")),
            document=document and Document(document[0], b64decode(document[1])),
            photo=_load_photo(message.pop("photo", None)),
            **message,
        )
    return chat


def _load_photo(saved: str | list[int] | None) -> bytes | None:
    """A photo that was not kept is still a photo, since that decides how it can be edited."""
    if isinstance(saved, list):
        return photos.blank((saved[0], saved[1]))
    return b64decode(saved) if saved else None
