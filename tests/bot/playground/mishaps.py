"""What people can do in Telegram that the playground's page does not offer."""

from collections.abc import Iterable
from typing import Literal

from bot import playground
from bot.playground.chats import Chat, Message, User, now
from bot.playground.markup import parse_plain

Signal = Literal["to", "from"]


class Telegram(playground.Telegram):
    def edit(self, message: Message, text: str) -> None:
        with self.changing():
            message.text, message.entities = parse_plain(text)
            message.html, message.edit_date = text, now()
            self._deliver("edited_message", message)

    def delete_message(self, message: Message) -> None:
        with self.changing():
            message.chat.by_id.pop(message.id, None)

    def remove_bot(self, chat: Chat, by: User) -> None:
        with self.changing():
            line = f"{by.first_name} removed {self.bot.first_name}"
            self._announce(chat, by, line, left_chat_member=self.bot.wire())
            self._set_status(chat, self.bot, "kicked", by)
            chat.admins.discard(self.bot.id)

    def mute_bot(self, chat: Chat, by: User, muted: bool = True) -> None:
        self._set_status(chat, self.bot, "restricted" if muted else "member", by)

    def delete_account(self, user: User) -> None:
        with self.changing():
            user.deleted = True

    def leave(self, user: User, chat: Chat, banned: bool = False) -> None:
        with self.changing():
            by = self.users[chat.owner] if banned and chat.owner else user
            self._set_status(chat, user, "kicked" if banned else "left", by)
            chat.admins.discard(user.id)
            self._announce(chat, by, f"{user.first_name} left", left_chat_member=user.wire())

    def delete_group(self, chat: Chat) -> None:
        with self.changing():
            chat.deleted = True

    def open_topic(self, chat: Chat) -> int:
        if not chat.forum:
            raise ValueError(f"{chat.title} is not a forum")
        with self.changing():
            topic = chat.last_message_id + 1
            chat.topics[topic] = True
            created = {"name": f"Topic {topic}", "icon_color": 0x6FB9F0}
            self._announce(chat, None, "Topic created", topic, forum_topic_created=created)
            return topic

    def close_topic(self, chat: Chat, topic: int) -> None:
        with self.changing():
            chat.topics[topic] = False
            self._announce(chat, None, "Topic closed", topic, forum_topic_closed={})

    def delete_topic(self, chat: Chat, topic: int) -> None:
        with self.changing():
            del chat.topics[topic]
            chat.by_id = {kept.id: kept for kept in chat.messages if kept.topic != topic}

    def upgrade(self, chat: Chat, signals: Iterable[Signal] = ("to", "from")) -> Chat:
        with self.changing():
            new = self.add_group(chat.title or "", (), supergroup=True)
            new.owner, new.admins, new.statuses = chat.owner, set(chat.admins), dict(chat.statuses)
            new.bot_posted_last = chat.bot_posted_last
            chat.upgraded_to = new.id
            for signal in signals:
                self.announce_upgrade(chat, new, signal)
            return new

    def announce_upgrade(self, old: Chat, new: Chat, signal: Signal) -> None:
        line = "The group became a supergroup"
        if signal == "to":
            self._announce(old, None, line, migrate_to_chat_id=new.id)
        else:
            self._announce(new, None, line, migrate_from_chat_id=old.id)
