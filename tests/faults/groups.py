"""Those who play together: one friendly match, or a league's season."""

import re
import time
from typing import NamedTuple


class Format(NamedTuple):
    options: str
    matches: int  # among four members
    meet_once: bool = False


FORMATS = (
    Format("format=knockout", 3),
    Format("schedule=together", 6, meet_once=True),
    Format("format=swiss rounds=2", 4),
    Format("schedule=rounds", 6, meet_once=True),
)


class Group:
    def __init__(self, telegram, players):
        self._telegram, self.players, self._head = telegram, players, players[0].user
        users = [player.user for player in players]
        self.chat = telegram.add_group("Club", users, admins=users[:1])
        self.chats = [self.chat, *(player.chat for player in players)]
        telegram.add_bot(self.chat, self._head)

    def _say(self, user, command, words=""):
        self._telegram.say(user, self.chat, f"/{command}@red7bot {words}".strip())

    def look(self):
        pass

    @property
    def under_way(self):
        greeted = any(each.text.startswith("I deal Red7") for each in self.chat.messages)
        return greeted and any(player.told for player in self.players)

    @property
    def idle(self):
        return time.monotonic() - max(player.active for player in self.players)

    def last_words(self):
        return "\n\n".join("\n".join(map(str, chat.messages[-4:])) for chat in self.chats)


class Table(Group):
    matches = 1

    def __init__(self, telegram, players, options):
        super().__init__(telegram, players)
        self._say(self._head, "new", options)
        for player in players[1:]:
            self._say(player.user, "join")
        self._say(self._head, "begin")

    @property
    def finished(self):
        return all(map(results, self.chats))


class League(Group):
    def __init__(self, telegram, players, options, kind, name):
        super().__init__(telegram, players)
        self.format, self.matches, self.name = kind, kind.matches, name
        self._options = f"{options} {kind.options} days=7 rollover=off"
        self._answered, self._started = set(), False
        self._say(self._head, "league", f"new {name}")

    def _start(self):
        for player in self.players:
            self._say(player.user, "league", "join")
        self._say(self._head, "league", f"start {self._options}")
        self._started = True

    def look(self):
        """The organiser's part. Only when the bot says so do they try again."""
        for message in self.chat.messages:
            if message.from_bot and message.id not in self._answered:
                self._answered.add(message.id)
                self._answer(message)

    def _answer(self, message):
        if "Try again" in message.text:
            asked = message.reply_to
            if asked.id not in self._answered:
                self._answered.add(asked.id)
                self._telegram.say(asked.sender, self.chat, asked.text)
        elif not self._started and self.name in message.text:
            self._start()

    def summary(self, player):
        """What the season's last message told them: their place, and the matches played and won."""
        said = r"place (\d+) of \d+\.\nPlayed (\d+), won (\d+)\.(?: Points: ([\d.]*\d))?"
        found = (re.search(said, each.text) for each in player.chat.messages)
        return next((each.groups() for each in found if each), None)

    @property
    def finished(self):
        if not finale(self.chat):
            return False
        told = ((self.summary(player), results(player.chat)) for player in self.players)
        return all(summary and len(seen) >= int(summary[1]) for summary, seen in told)


def results(chat, marks=("🏆",)):
    """Their headings, since the rest can differ between a picture and its text."""
    headings = (each.text.partition("\n")[0] for each in chat.messages)
    return {each for each in headings if each.startswith(marks) and "#" in each}


def finale(chat):
    found = (re.search("🏆 (.*) (?:wins|share) season 1", each.text) for each in chat.messages)
    return next((each[1] for each in found if each), None)
