"""One player's private chat, read as they would read it."""

import re

from django.db.transaction import atomic

from games.core.game import Level
from games.matches import play, queries
from games.matches.models import Match


def move_unseen(match, seed=1):
    """The mover's turn, made without touching their chat."""
    match = Match.objects.get(pk=match.pk)
    seen = queries.table(match, match.mover)
    steps = match.options.game.choose(seen.view, seen.history, Level.EASY, seed)
    atomic(play.move)(match, match.mover, steps, step_count=match.step_count)


class Phone:
    def __init__(self, club, user):
        self._club, self.user = club, user
        self.mark()

    def mark(self):
        self._since, self._last = len(self._club.telegram.calls), self.user.chat.last_message_id

    @property
    def calls(self):
        return [call for call in self._club.sends(self._since) if call.chat_id == self.user.id]

    @property
    def posts(self):
        return [call for call in self.calls if call.method.startswith("send") and call.applied]

    @property
    def sounds(self):
        return sum(not call.params.get("disable_notification") for call in self.posts)

    @property
    def left_behind(self):
        return [each for each in self.user.chat.messages if each.from_bot and each.id > self._last]

    @property
    def hands(self):
        """The messages that can be played from, or that lead on to what waits."""
        marks = "d:", "m:", "more:", "skip:", "show:", "next"
        return [
            message
            for message in self.user.chat.messages
            if any((button.data or "").startswith(marks) for button in message.buttons)
        ]

    @property
    def live(self):
        (message,) = self.hands
        return message

    @property
    def on_show(self):
        (number,) = set(re.findall(r"#(\d+)", self.live.text))
        return int(number)

    @property
    def onward(self):
        return next((each for each in self.live.buttons if each.text.endswith("›")), None)

    @property
    def more(self):
        return sum(map(int, re.findall(r"\d+", self.onward.text))) if self.onward else 0

    @property
    def waiting(self):
        return list(Match.objects.filter(mover__telegram_id=self.user.id).order_by("pk"))

    def press(self, button):
        return self._club.press(self.user, self.live, button.data)

    def skip(self):
        self.press(self.onward)

    def take_turn(self, random):
        """By the buttons alone."""
        while True:
            ways = [each for each in self.live.buttons if (each.data or "")[:2] in ("d:", "m:")]
            button = random.choice([b for b in ways if not b.text.startswith(("‹", "Give up"))])
            self.press(button)
            if button.data.startswith("m:"):
                return
