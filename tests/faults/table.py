"""A group of players who know only what their chats show, and never repeat themselves."""

from bot.red7.packing import unpack
from tests.bot.players import buttons


class Table:
    def __init__(self, telegram, random, options):
        self._telegram, self._random = telegram, random
        self.players = [telegram.add_user(name) for name in "ABCD"[: random.randint(2, 4)]]
        self.group = telegram.add_group("Club", self.players)
        self.moves = {}  # the steps sent, by the step count that they were sent at
        self._turn, self._draft = -1, None
        telegram.add_bot(self.group, self.players[0])
        for player in self.players:
            telegram.say(player, player.chat, "/start")
            command = "join@red7bot" if self.players.index(player) else f"new@red7bot {options}"
            telegram.say(player, self.group, f"/{command}")
        telegram.say(self.players[0], self.group, "/begin@red7bot")

    @property
    def finished(self):
        chats = self.group, *(player.chat for player in self.players)
        return all(any(each.text.startswith("🏆") for each in chat.messages) for chat in chats)

    def act(self):
        for player in self.players:
            for message in reversed(player.chat.messages[-6:]):
                if message.text.startswith("Your turn ·") and self._answer(player, message):
                    return True
        return False

    def _answer(self, player, message):
        ways_on = [each for each in buttons(message, "d", "m") if each.text != "Give up"]
        if not ways_on:
            return False
        button = self._random.choice(ways_on)
        action, _match, turn, packed, _signature = button.data.split(":")
        first_screen = not any(each.text.startswith("‹") for each in message.buttons)
        if int(turn) > self._turn:
            self._turn = int(turn)
        elif int(turn) < self._turn or first_screen or not self._follows(action, packed):
            return False
        self._draft = None if action == "m" else packed
        if action == "m":
            self.moves[self._turn] = steps = [str(step) for step in unpack(packed)]
            if button.text.startswith(("End turn:", "Discard")) and self._random.random() < 0.3:
                self._telegram.say(player, player.chat, "/" + " ".join(steps))
                return True
        for _ in range(2 if action == "m" and self._random.random() < 0.1 else 1):
            self._telegram.tap(player, message, button.data)
        return True

    def _follows(self, action, packed):
        """Whether this is a button of the screen that the last tap asked for."""
        if self._draft is None or not packed.startswith(self._draft.strip("*")):
            return False
        return action == "m" or packed != self._draft
