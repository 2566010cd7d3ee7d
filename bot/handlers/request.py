"""One command or tap, as a handler sees it, and the ways to answer it."""

import html
from dataclasses import dataclass, field
from datetime import datetime

import telegram
from django.utils.translation import gettext as _

from bot import repeats
from bot.models import Update
from bot.ui.advice import worded
from bot.ui.screen import Redirect, Screen
from games.common.refusal import Refusal
from games.matches.authority import Actor
from games.notices.models import Kind, Priority
from games.notices.services import tell
from games.players.models import Group, Player

UNKNOWN = "unknown"


class MembershipNeeded(Exception):
    """The handler is undone, and run again once Telegram has said what the sender is there."""

    def __init__(self, chat: int) -> None:
        self.chat = chat


def out_of_date() -> Refusal:
    return Refusal(_("That button no longer works. Send /hand or /table for new ones."))


@dataclass
class Toast:
    tap: str
    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass
class ChatRequest:
    player: Player
    group: Group | None
    chat: int
    topic: int | None
    message_id: int  # of the command, or of the message that was tapped
    update: Update
    sent_at: datetime
    memberships: dict[str, str] = field(default_factory=dict)
    message: telegram.Message | None = None  # for a command
    toast: Toast | None = None  # for a tap
    replied_to: telegram.Message | None = None  # by the message that was tapped
    on_photo: bool = False  # whether the message that was tapped is one
    text: str = ""  # what follows the command, less any match number
    as_typed: str = ""  # the same, not cleaned: for names and other free text
    bare: bool = False  # a turn typed without a slash
    guessed: bool = False  # and without a verb
    named: int | None = None  # the match that the command names, by number or by a reply
    hand_of: int | None = None  # the match, if the tap was on one of its hands
    played: bool = False  # moves never count towards the flood limit

    @property
    def reader(self) -> Player | Group:
        """Whose language and settings the chat goes by."""
        return self.group or self.player

    def repeats(self, *effect: object) -> bool:
        """Whether this is a tap for what a tap has just done. If so, it has been answered."""
        again = bool(self.toast) and repeats.note(self.update, *effect, in_a_row=not self.group)
        if again:
            self.say(_("I have just done that."))
        return again

    def reply(self, screen: Screen) -> None:
        if self.repeats(screen.to_json(), self.topic):
            return
        reply_to = self.message_id if self.group and not self.toast else None
        send(self.chat, screen, topic=self.topic, reply_to=reply_to)

    def show(self, screen: Screen) -> None:
        """Replies to a command; for a tap, takes the place of the message that was tapped."""
        if not self.toast:
            self.reply(screen)
            return
        # The tap just before may have had this message show the same.
        shown = self.message_id, screen.to_json()
        if not (self.group and repeats.note(self.update, *shown, in_a_row=True)):
            send(self.chat, screen, topic=self.topic, edit=self.message_id)

    def say(self, text: str) -> None:
        """A few plain words for the sender: a toast for a tap, a reply to a command."""
        if self.toast:
            self.toast.text = text
        else:
            self.reply(Screen(html.escape(text, quote=False)))

    def refuse(self, refusal: Refusal) -> None:
        text = worded(refusal)
        redirect = refusal if isinstance(refusal, Redirect) else Redirect(text, ())
        if self.toast and redirect.url:
            self.toast.url = redirect.url
        elif self.toast and not redirect.rows:
            self.toast.text, self.toast.alert = text, len(text) > 80
        else:
            self.reply(Screen(html.escape(text, quote=False), redirect.rows))

    def status_in(self, group: Group) -> str:
        """What the sender is in the group at this moment, in Telegram's words."""
        try:
            return self.memberships[str(group.telegram_id)]
        except KeyError:
            raise MembershipNeeded(group.telegram_id) from None

    def is_admin(self, group: Group | None) -> bool:
        return group is not None and self.status_in(group) in ("creator", "administrator")

    def _surely_admin(self, group: Group) -> bool:
        if self.status_in(group) == UNKNOWN:
            raise Refusal(_("Telegram did not tell me whether you are an admin. Try again."))
        return self.is_admin(group)

    @property
    def actor(self) -> Actor:
        return Actor(self.player, self._surely_admin)


def send(chat: int, screen: Screen, **how: int | None) -> None:
    # In a group, answers to one person give way to the matches, which share their allowance.
    priority = Priority.CHATTER if chat < 0 else Priority.NEWS
    tell(chat, Kind.REPLY, priority=priority, screen=screen.to_json(), **how)
