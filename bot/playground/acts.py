"""What people do in Telegram, and the updates that it causes."""

import secrets
import time
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from bot.playground.chats import Chat, Message, Tap, User, now
from bot.playground.keyboards import parse_deep_link
from bot.playground.markup import parse_plain
from bot.playground.protocol import Json
from bot.playground.updates import TAP_LIFETIME
from bot.playground.world import World

# Too large for 32 bits, as real ids are.
FIRST_IDS = {"private": 5 * 10**9, "group": -4 * 10**9, "supergroup": -1002 * 10**9}
PLACEHOLDERS = {
    "admin": User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True),
    "channel": User(136817688, "Channel", username="Channel_Bot", is_bot=True),
}
CHANNEL = {"id": -1001 * 10**9, "type": "channel", "title": "A channel"}


class Telegram(World):
    """An in-memory Telegram with one bot. Any thread may call any method."""

    def add_user(
        self,
        first_name: str,
        last_name: str | None = None,
        username: str | None = None,
        language: str | None = "en",
    ) -> User:
        with self.changing():
            number = FIRST_IDS["private"] + len(self.users)
            user = self.users[number] = User(number, first_name, last_name, username, language)
            self.chats[number] = user.chat
            return user

    def add_group(
        self,
        title: str,
        members: Iterable[User],
        admins: Iterable[User] = (),
        forum: bool = False,
        supergroup: bool = False,
    ) -> Chat:
        """A group without the bot, owned by the first of its admins."""
        with self.changing():
            kind = "supergroup" if forum or supergroup else "group"
            chat = Chat(FIRST_IDS[kind] - len(self.chats), kind, title, forum=forum)
            admin_ids = [user.id for user in admins]
            chat.owner, chat.admins = next(iter(admin_ids), None), set(admin_ids)
            chat.statuses = dict.fromkeys([*admin_ids, *(user.id for user in members)], "member")
            self.chats[chat.id] = chat
            return chat

    def say(
        self,
        user: User,
        chat: Chat,
        text: str,
        *,
        reply_to: Message | None = None,
        topic: int | None = None,
        date: datetime | float | None = None,
        sender_chat: Literal["admin", "channel"] | None = None,
        mentions: Iterable[User] = (),
    ) -> Message:
        """Each of `mentions` is picked from the app's list where their first name next stands."""
        message = Message(chat, user, *parse_plain(text, mentions), html=text, reply_to=reply_to)
        message.topic = topic or (reply_to.topic if reply_to else None)
        if date is not None:
            message.date = int(date.timestamp() if isinstance(date, datetime) else date)
        if sender_chat:
            message.sender = PLACEHOLDERS[sender_chat]
            message.sender_chat = chat.wire() if sender_chat == "admin" else CHANNEL
        with self.changing():
            if chat.user:
                if chat.status(self.bot) == "kicked":
                    self.block(user, blocked=False)
                chat.statuses[self.bot.id] = "member"
            self._deliver("message", chat.post(message))
        return message

    def tap(self, user: User, message: Message, data: str | None) -> Tap:
        tap = Tap(str(secrets.randbits(63)), time.time())
        with self.changing():
            while self.taps and (old := next(iter(self.taps.values()))).at < tap.at - TAP_LIFETIME:
                del self.taps[old.id]
            self.taps[tap.id] = tap
            inaccessible = {"chat": message.chat.wire(), "message_id": message.id, "date": 0}
            query = {
                "id": tap.id,
                "from": user.wire(),
                "chat_instance": str(message.chat.id),
                "message": message.wire() if message.visible else inaccessible,
            }
            self._queue("callback_query", query if data is None else {**query, "data": data})
        return tap

    def open_link(self, user: User, url: str) -> Message:
        link = parse_deep_link(url, self.username)
        if not link:
            raise ValueError(f"Not a valid deep link to @{self.username}: {url}")
        kind, payload = link
        if kind == "start":
            return self.say(user, user.chat, f"/start {payload}")
        with self.changing():
            for chat in self.chats.values():
                if chat.has(user) and not (chat.upgraded_to or chat.deleted):
                    if not chat.has(self.bot):
                        self.add_bot(chat, user)
                    return self.say(user, chat, f"/start@{self.username} {payload}")
        raise ValueError(f"{user.first_name} is in no group")

    def add_bot(self, chat: Chat, by: User) -> None:
        with self.changing():
            self._set_status(chat, self.bot, "member", by)
            line = f"{by.first_name} added {self.bot.first_name}"
            self._announce(chat, by, line, new_chat_members=[self.bot.wire()])

    def block(self, user: User, blocked: bool = True) -> None:
        self._set_status(user.chat, self.bot, "kicked" if blocked else "member", user)

    def _set_status(self, chat: Chat, user: User, status: str, by: User) -> None:
        with self.changing():
            before = chat.member(user)
            chat.statuses[user.id] = status
            change = {
                "chat": chat.wire(),
                "from": by.wire(),
                "date": now(),
                "old_chat_member": before,
                "new_chat_member": chat.member(user),
            }
            if user is self.bot:
                self._queue("my_chat_member", change)
            elif self.bot.id in chat.admins:
                self._queue("chat_member", change)

    def _announce(
        self, chat: Chat, by: User | None, line: str, topic: int | None = None, **service: Any
    ) -> None:
        with self.changing():
            by = by or self.users.get(chat.owner or 0, PLACEHOLDERS["admin"])
            message = Message(chat, by, line, topic=topic, service=service)
            self._deliver("message", chat.post(message))

    def _deliver(self, kind: str, message: Message) -> None:
        if message.chat.has(self.bot) and self._passes_privacy_mode(message):
            self._queue(kind, message.wire())

    def _passes_privacy_mode(self, message: Message) -> bool:
        chat = message.chat
        if chat.user or message.service or self.bot.id in chat.admins:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        first = message.entities[0] if message.entities else None
        if not first or first["type"] != "bot_command" or first["offset"]:
            return False
        addressee = message.text[: first["length"]].partition("@")[2]
        return addressee.lower() == self.username.lower() if addressee else chat.bot_posted_last

    def _queue(self, kind: str, content: Json) -> None:
        if self.queue.wants(kind):
            self.push({kind: content})
