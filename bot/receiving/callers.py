"""What a private bot must know of a raw update before it may store it."""

import re
from dataclasses import dataclass
from typing import Any

from bot.handlers import commands, reader
from bot.inbox import KINDS, dig, read_id
from bot.ui.buttons import links
from games.accounts.admission import Newcomer


@dataclass(frozen=True)
class Caller:
    raw: Any
    kind: str
    chat: int
    person: int

    def part(self, *keys: str) -> Any:
        return dig(self.raw, self.kind, *keys)

    def _text(self, *keys: str) -> str:
        value = self.part(*keys)
        return value if isinstance(value, str) else ""

    @property
    def in_group(self) -> bool:
        return self.chat < 0

    @property
    def language(self) -> str:
        return self._text("from", "language_code")

    @property
    def tap(self) -> str:
        return self._text("id") if self.kind == "callback_query" else ""

    @property
    def command(self) -> reader.Command:
        own = self.kind == "message" and not self.part("forward_origin")
        return reader.read(self._text("text") if own else "")

    @property
    def names_us(self) -> bool:
        return self.command.addressee == links.username.lower()

    @property
    def newcomer(self) -> Newcomer:
        username, command = self._text("from", "username"), self.command
        return Newcomer(
            self.person,
            username if re.fullmatch(r"\w+", username) else "",
            command.text if command.name == "start" else "",
        )

    @property
    def adds_us(self) -> bool:
        return self._outside("old_chat_member") and not self._outside("new_chat_member")

    @property
    def removes_us(self) -> bool:
        return self._outside("new_chat_member")

    def _outside(self, when: str) -> bool:
        gone = self.part(when, "status") in ("left", "kicked")
        return self.kind == "my_chat_member" and (gone or self.part(when, "is_member") is False)

    @property
    def move(self) -> tuple[int, int] | None:
        """The old id and the new, if it tells of a group's becoming a supergroup."""
        old, new = (read_id(self.part(f"migrate_{way}_chat_id")) for way in ("from", "to"))
        return (old or self.chat, new or self.chat) if old or new else None

    @property
    def expects_answer(self) -> bool:
        if self.kind != "message":
            # Not the news that we have joined, which an upgrade of the club's group also brings.
            return bool(self.tap)
        if not self.in_group or self.names_us or self.part("group_chat_created"):
            return True
        if isinstance(joined := self.part("new_chat_members"), list):
            return any(dig(user, "username") == links.username for user in joined)
        return not self.command.addressee and self.command.name in commands.COMMANDS


def read(raw: Any) -> Caller | None:
    """None for what no handler would look at."""
    kind = next((kind for kind in KINDS if dig(raw, kind)), "")
    chat = dig(raw, kind, "chat") or dig(raw, kind, "message", "chat")
    number, person = read_id(dig(chat, "id")), read_id(dig(raw, kind, "from", "id"))
    if number is None or dig(chat, "type") == "channel":
        return None
    return Caller(raw, kind, number, person or 0)
