"""People, chats and messages, and how each looks to a bot."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.playground.photos import dimensions
from bot.playground.protocol import Json, present

ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_change_info",
    "can_delete_messages",
    "can_invite_users",
    "can_restrict_members",
    "can_promote_members",
    "can_manage_video_chats",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
)
MEMBER_RIGHTS = (
    "can_send_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_photos",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_voice_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)
STATUS_FIELDS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {
        "is_anonymous": False,
        "can_be_edited": False,
        **dict.fromkeys(ADMIN_RIGHTS, True),
    },
    "restricted": {"is_member": True, "until_date": 0, **dict.fromkeys(MEMBER_RIGHTS, False)},
    "kicked": {"until_date": 0},
}


def now() -> int:
    return int(time.time())


@dataclass(eq=False)
class User:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language: str | None = None
    is_bot: bool = False
    deleted: bool = False
    chat: "Chat" = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.chat = Chat(self.id, "private", user=self)

    def names(self) -> Json:
        return present(first_name=self.first_name, last_name=self.last_name, username=self.username)

    def wire(self) -> Json:
        return present(id=self.id, is_bot=self.is_bot, language_code=self.language, **self.names())


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    title: str | None = None
    user: User | None = None
    forum: bool = False
    owner: int | None = None
    admins: set[int] = field(default_factory=set)
    # By user id, the bot's too. In a private chat the bot is "member" once started.
    statuses: dict[int, str] = field(default_factory=dict, repr=False)
    # Whether each topic is open.
    topics: dict[int, bool] = field(default_factory=dict, repr=False)
    by_id: dict[int, "Message"] = field(default_factory=dict, repr=False)
    # The id 1 is left for a forum's General topic.
    last_message_id: int = 1
    # Clear this to act as if another bot had posted since.
    bot_posted_last: bool = False
    photos_allowed: bool = True
    general_closed: bool = False
    members_hidden: bool = False
    upgraded_to: int | None = None
    deleted: bool = False

    @property
    def messages(self) -> list["Message"]:
        return list(self.by_id.values())

    def status(self, user: User) -> str:
        status = self.statuses.get(user.id, "left")
        if status == "member" and user.id in self.admins:
            return "creator" if user.id == self.owner else "administrator"
        return status

    def has(self, user: User) -> bool:
        return self.status(user) not in ("left", "kicked")

    def member(self, user: User) -> Json:
        status = self.status(user)
        return {"user": user.wire(), "status": status, **STATUS_FIELDS.get(status, {})}

    def post(self, message: "Message") -> "Message":
        self.last_message_id = message.id = self.last_message_id + 1
        self.by_id[message.id] = message
        return message

    def wire(self) -> Json:
        names = self.user.names() if self.user else {"title": self.title}
        return present(id=self.id, type=self.type, is_forum=self.forum or None, **names)


class Button(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    app: str | None = None  # the address of a Mini App


class Document(NamedTuple):
    name: str
    content: bytes


@dataclass(eq=False)
class Message:
    chat: Chat = field(repr=False)
    sender: User = field(repr=False)
    text: str
    entities: list[Json] = field(default_factory=list, repr=False)
    html: str = field(default="", repr=False)
    id: int = 0
    date: int = field(default_factory=now, repr=False)
    edit_date: int | None = field(default=None, repr=False)
    from_bot: bool = False
    keyboard: list[list[Json]] = field(default_factory=list)
    editable: bool = field(default=True, repr=False)
    silent: bool = False
    topic: int | None = None
    reply_to: "Message | None" = field(default=None, repr=False)
    document: Document | None = field(default=None, repr=False)
    photo: bytes | None = field(default=None, repr=False)
    sender_chat: Json | None = field(default=None, repr=False)
    # What a service message reports; its text is then only the line that people see.
    service: Json | None = field(default=None, repr=False)

    @property
    def rows(self) -> list[list[Button]]:
        return [
            [
                Button(
                    key["text"],
                    key.get("callback_data"),
                    key.get("url"),
                    key.get("web_app", {}).get("url"),
                )
                for key in row
            ]
            for row in self.keyboard
        ]

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows for button in row]

    @property
    def visible(self) -> bool:
        return self.id in self.chat.by_id

    def wire(self, *, quoted: bool = False) -> Json:
        # In a topic, a message that replies to nothing replies to the topic's first message.
        parent = self.reply_to or self.chat.by_id.get(self.topic or 0)
        quotes = parent and parent.visible and parent is not self and not quoted
        return present(
            message_id=self.id,
            date=self.date,
            edit_date=self.edit_date,
            chat=self.chat.wire(),
            sender_chat=self.sender_chat,
            message_thread_id=self._thread(),
            is_topic_message=bool(self.topic) or None,
            reply_to_message=parent.wire(quoted=True) if parent and quotes else None,
            reply_markup={"inline_keyboard": self.keyboard} if self.keyboard else None,
            **{"from": self.sender.wire()},
            **self._content(),
        )

    def _thread(self) -> int | None:
        if self.topic or not self.reply_to or self.chat.type != "supergroup":
            return self.topic
        return self.reply_to._thread() or self.reply_to.id

    def _content(self) -> Json:
        if self.service:
            return self.service
        caption = {"caption": self.text or None, "caption_entities": self.entities or None}
        file = dict.fromkeys(("file_id", "file_unique_id"), f"{self.chat.id}_{self.id}")
        if self.photo:
            width, height = dimensions(self.photo)
            size = {**file, "width": width, "height": height, "file_size": len(self.photo)}
            return {**caption, "photo": [size]}
        if self.document:
            name, content = self.document
            return {**caption, "document": {**file, "file_name": name, "file_size": len(content)}}
        return {"text": self.text, "entities": self.entities or None}


@dataclass(eq=False)
class Tap:
    """A button press, and the bot's answer once it comes."""

    id: str
    at: float
    answered: bool = False
    text: str | None = None
    alert: bool = False
    url: str | None = None
