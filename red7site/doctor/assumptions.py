"""What the bot takes for granted about Telegram, each with a way to try it."""

import re
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from telegram.error import BadRequest

from bot.delivery import failures
from bot.red7 import lessons
from bot.ui import phrases
from bot.ui.buttons import Button, links
from bot.ui.screen import Screen
from games.core.reading import Json
from red7site.doctor.trial import Trial

LONGEST_CAPTION = 1024


class Broken(Exception):
    """Telegram has answered, but not as we rely on."""


class Assumption(NamedTuple):
    subject: str
    holds: str
    otherwise: str  # for players
    attempt: Callable[[], Awaitable[object]]


class Attempts:
    """They share one text and one picture, which are edited in turn."""

    def __init__(self, trial: Trial, text: int, app: str) -> None:
        self._trial, self._text, self._app = trial, text, app
        self._photo: int | None = None
        self._keys = [[Button("✓", "doctor"), Button("↗", url=links.start(""))]]

    def all(self) -> list[Assumption]:
        tables = "Tables and hands would arrive as new text messages, without their pictures."
        stale = "Old hands would keep their words and buttons."
        lost = "A player who deletes their hand would get no new one, and it would be set aside."
        return [
            Assumption("photo", "a picture is sent with buttons", tables, self._send_photo),
            Assumption("media", "an edit replaces the picture", tables, self._edit_photo),
            Assumption(
                "caption",
                f"an edit takes a caption of {LONGEST_CAPTION} characters, emoji counting as one",
                f"{stale} Long ones would lose their pictures.",
                self._edit_caption,
            ),
            Assumption(
                "buttons",
                "an edit replaces the buttons alone: 8 in a row, with 64 bytes each",
                "Players could not compose a turn by tapping, and would have to type it.",
                self._edit_buttons,
            ),
            Assumption(
                "text",
                "an edit replaces a text, with bold, italics, code and quotes",
                "Lobbies and settings would not change when tapped, or would lose their layout.",
                self._edit_text,
            ),
            Assumption(
                "time",
                "<tg-time> becomes a time that each reader's app converts",
                "Deadlines would stay in UTC; if it is refused, hands with a clock would not come.",
                self._times,
            ),
            Assumption(
                "mention",
                "a person is mentioned by their id",
                "Someone without a username would not be alerted to a challenge in a group.",
                self._mention,
            ),
            Assumption(
                "app",
                f"a button opens the Mini App at {self._app}",
                "With an https RED7_PUBLIC_URL, hands carry that button and would not arrive.",
                self._app_button,
            ),
            Assumption(
                "unchanged",
                "an identical edit is refused in the words that we know",
                "A second tap on a button would be set aside as a fault, or repeat a table.",
                self._identical_edit,
            ),
            Assumption(
                "form",
                "a picture's edit into a text is refused in the words that we know",
                "After pictures are turned off, a hand could be set aside and not sent anew.",
                self._photo_as_text,
            ),
            Assumption(
                "file", "a file is sent silently", "/mydata would send nothing.", self._document
            ),
            Assumption(
                "delete",
                "the bot deletes its own message",
                "Old hands and reminders would pile up in the chat.",
                self._delete,
            ),
            Assumption(
                "missing",
                "an edit of a deleted message is refused in the words that we know",
                lost,
                self._edit_missing,
            ),
            Assumption(
                "reply",
                "a silent reply to a deleted message is sent all the same",
                "A command that is deleted before its answer would get none.",
                self._reply_to_missing,
            ),
        ]

    def _table(self, lesson: int) -> Screen:
        picture = lessons.stage(lesson).composing(None, "").picture
        return Screen(greeting(), self._keys, picture, greeting())

    def _picture(self) -> int:
        if self._photo is None:
            raise Untried("no picture could be sent")
        return self._photo

    def _gone(self) -> int:
        if self._text in self._trial.standing:
            raise Untried("no message could be deleted")
        return self._text

    async def _send_photo(self) -> None:
        sent = await self._trial.show(self._table(0), photo=True, silent=True)
        self._photo = sent["message_id"]
        _expect(sent, "photo", "reply_markup")

    async def _edit_photo(self) -> None:
        edited = await self._trial.show(self._table(1), self._picture(), photo=True)
        _expect(edited, "photo", "caption", "reply_markup")

    async def _edit_caption(self) -> None:
        caption = f"{greeting()}\n".ljust(LONGEST_CAPTION - 20, ".") + "🃏" * 20
        await self._trial.show(Screen(caption, self._keys), self._picture(), photo=True)

    async def _edit_buttons(self) -> None:
        row = [Button(str(number), f"doctor{number}".ljust(64, "-")) for number in range(8)]
        edited = await self._trial.show(Screen("", [row]), self._text, only_buttons=True)
        if [len(each) for each in edited.get("reply_markup", {}).get("inline_keyboard", [])] != [8]:
            raise Broken("the buttons came back changed")

    async def _edit_text(self) -> None:
        marked = "<b>R7</b> <i>O6</i> <code>Y5</code>\n<pre>G4</pre>\n<blockquote>B3</blockquote>"
        await self._entities(marked, "bold", "italic", "code", "pre", "blockquote")

    async def _times(self) -> None:
        at = timezone.now() + timedelta(days=2)
        weekday = f'<tg-time unix="{int(at.timestamp())}" format="wt">{at:%H:%M}</tg-time>'
        marked = "\n".join([phrases.countdown(at, None), phrases.moment(at, None), weekday])
        await self._entities(marked, *["date_time"] * 3)

    async def _mention(self) -> None:
        await self._entities(f'<a href="tg://user?id={self._trial.chat}">👤</a>', "text_mention")

    async def _entities(self, marked: str, *wanted: str) -> None:
        edited = await self._trial.show(Screen(f"{greeting()}\n{marked}"), self._text)
        found = [each["type"] for each in edited.get("entities", [])]
        if missing := sorted({kind for kind in wanted if found.count(kind) < wanted.count(kind)}):
            raise Broken(f"the message came back without {', '.join(missing)}")

    async def _app_button(self) -> None:
        opener = Button("▶", url=self._app, opens_app=True)
        _expect(await self._trial.show(Screen(greeting(), [[opener]]), self._text), "reply_markup")

    async def _identical_edit(self) -> None:
        same = Screen(f"{greeting()} ✓")
        await self._trial.show(same, self._text)
        await self._refused(failures.UNCHANGED, same, self._text)

    async def _photo_as_text(self) -> None:
        await self._refused(failures.MESSAGE_GONE, Screen(greeting()), self._picture())

    async def _document(self) -> None:
        sent = await self._trial.show(
            Screen(greeting()), document=("red7.json", b"{}"), silent=True
        )
        _expect(sent, "document")

    async def _delete(self) -> None:
        await self._trial.delete(self._text)

    async def _edit_missing(self) -> None:
        gone = self._gone()
        await self._refused(failures.MESSAGE_GONE, Screen(greeting()), gone)
        await self._refused(failures.MESSAGE_GONE, self._table(0), gone, photo=True)
        await self._refused(failures.MESSAGE_GONE, Screen("", self._keys), gone, only_buttons=True)

    async def _reply_to_missing(self) -> None:
        await self._trial.show(Screen(greeting()), reply_to=self._gone(), silent=True)

    async def _refused(self, words: str, screen: Screen, edit: int, **how: Any) -> None:
        """An edit that goes through does no harm. One refused in other words is mishandled."""
        try:
            await self._trial.show(screen, edit, **how)
        except BadRequest as error:
            if not re.search(words, error.message, re.IGNORECASE):
                raise
        else:
            if edit not in self._trial.standing:
                raise Broken("the edit was accepted")


class Untried(Exception):
    """An earlier failure has left nothing to try it on."""


def greeting() -> str:
    return _("This is a test of the bot. These messages go away in a moment.")


def _expect(message: Json, *parts: str) -> None:
    if missing := [part for part in parts if part not in message]:
        raise Broken(f"the message came back without {', '.join(missing)}")
