"""Plays through the club, and writes down what changes in each chat after each step."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

SECRET = re.compile(r"\b[0-9a-f]{8,}\b")  # seals, salts and keys
TIME = re.compile(r"\b\d\d:\d\d\b")  # the clock runs on during a test


class Shown(NamedTuple):
    lines: list[str]
    silent: bool
    photo: bytes | None


class Transcript:
    """Compares chats at rest, so that neither the order nor the batching of calls matters."""

    def __init__(self, club, *players):
        self._club, self._lines = club, []
        self._chats = {"Group": club.group} | {each.first_name: each.chat for each in players}
        for player in players:
            club.say(player, "/start")
        self._shown = {name: self._look(chat) for name, chat in self._chats.items()}

    def say(self, user, text, chat=None):
        self._club.say(user, text, chat)
        self._record(f"{user.first_name} types {text}", chat)

    def tap(self, user, label, chat=None):
        message, button = self._club.find(label, chat or user.chat)
        answer = self._club.press(user, message, button.data).text
        self._record(f"{user.first_name} taps [{button.text}]", chat, answer)

    def __str__(self):
        text = "\n".join(line.rstrip() for line in self._lines).lstrip() + "\n"
        text = text.replace(self._club.address, "SITE")
        text = TIME.sub("HH:MM", text)
        return SECRET.sub("KEY", re.sub(rf"#{self._club.match.pk}\b", "#N", text))

    def _record(self, step, chat, answer=None):
        self._lines += ["", f"=== {step}{' in the group' if chat else ''}"]
        if answer:
            self._lines.append(f"answer: {answer}")
        for name, each in self._chats.items():
            before, now = self._shown[name], self._look(each)
            self._lines += _changes(name, before, now)
            self._shown[name] = {**dict.fromkeys(before), **now}

    @staticmethod
    def _look(chat):
        return {each: _shown(each) for each in chat.messages if each.from_bot}


def _shown(message):
    rows = [" ".join(f"[{button.text}]" for button in row) for row in message.rows]
    lines = ["(picture)"] * bool(message.photo) + message.text.splitlines() + rows
    return Shown(lines, message.silent, message.photo)


def _changes(name, before, now):
    """Messages are numbered as they appear in their chat. One that is gone stays as None."""
    for number, message in enumerate(before | now, 1):
        old, new, title = before.get(message), now.get(message), f"{name} {number}"
        if old == new:
            continue
        if new is None:
            yield f"{title}: removed"
        elif old is None:
            yield f"{title}: sent, {'silent' if new.silent else 'ringing'}"
            yield from (f"    {line}" for line in new.lines)
        else:
            yield f"{title}: edited"
            yield from _edits(old.lines, new.lines)


def _edits(old, new):
    """The message as it now is, with long runs of unchanged lines left out."""
    for change, _, _, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        if change == "equal" and end - start > 2:
            yield f"    … {end - start} lines as before"
        else:
            yield from (f"    {line}" for line in new[start:end])
