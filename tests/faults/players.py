"""Players who know only what their chats show, and never repeat themselves."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from bot.red7.packing import unpack
from tests.bot.players import buttons

IN_SIGHT = 12  # messages


@dataclass
class Plan:
    """Turns lined up for a player's first turn of a round after a step count."""

    round: int
    after: int
    turns: list
    taps: list = field(default_factory=list)
    accepted: bool = False  # by the app

    @property
    def acknowledged(self):
        return self.accepted or any(tap.answered and not tap.text for tap in self.taps)


class Player:
    def __init__(self, telegram, random, name, *, plans=False, several=False):
        self._telegram, self._random = telegram, random
        self._plans_ahead, self._several = plans, several
        self.user = telegram.add_user(name)
        self.chat = self.user.chat
        self.moves = defaultdict(dict)  # by match: the steps sent, by the step count they were for
        self.plans = defaultdict(list)  # by match
        self.asked_again = []  # when they did something that may post a hand a second time
        self.active = time.monotonic()
        self.asleep = self.told = False
        self._draft, self._gone_on = None, {}
        telegram.say(self.user, self.chat, "/start")

    def look(self):
        """Answers the chat. Gives whether it asked for anything."""
        messages = self.chat.messages[: -IN_SIGHT - 1 : -1]
        turns = [each for each in messages if "Your turn ·" in each.text]
        acted = any(map(self._answer, turns))
        if not acted and not self._draft:
            others = [each for each in messages if each not in turns]
            acted = any(map(self._line_up, others[:1])) or any(map(self._go_on, others))
        if acted:
            self.active = time.monotonic()
        return acted

    def last_move(self, match):
        return max(self.moves[match], default=-1)

    def may_plan(self, match, round_number):
        """Once for each turn of their own, so that it is plain which turn a plan was for."""
        now = round_number, self.last_move(match)
        return self._plans_ahead and all((p.round, p.after) < now for p in self.plans[match])

    def _answer(self, message):
        ways_on = [each for each in buttons(message, "d", "m") if each.text != "Give up"]
        if not ways_on:
            return False
        button = self._random.choice(ways_on)
        action, match, turn, packed, _signature = button.data.split(":")
        match, turn = int(match), int(turn)
        if turn <= self.last_move(match):
            return False
        self.told = True
        if self.asleep or (self._draft and not self._follows(message, action, match, turn, packed)):
            return False
        self._take_turn(message, button, match, turn, packed)
        return True

    def _take_turn(self, message, button, match, turn, packed):
        if button.data.startswith("d"):
            self._draft = match, turn, packed
            self._telegram.tap(self.user, message, button.data)
            return
        self._draft = None
        self.moves[match][turn] = steps = _steps(packed)
        if button.text.startswith(("End turn:", "Discard")) and self._random.random() < 0.3:
            which = [f"#{match}"] if self._several else []
            self._telegram.say(self.user, self.chat, "/" + " ".join(steps + which))
        else:
            self._tap_once_or_twice(message, button)

    def _follows(self, message, action, match, turn, packed):
        """Whether this is a button of the screen that the last tap asked for."""
        *where, draft = self._draft
        further = packed.startswith(draft.strip("*")) and (action == "m" or packed != draft)
        first_screen = not any(each.text == "‹ Back" for each in message.buttons)
        return where == [match, turn] and further and not first_screen

    def _line_up(self, message):
        if not (self._plans_ahead and (offered := buttons(message, "l"))):
            return False
        button = self._random.choice(offered)
        _action, match, round_number, *packed, _signature = button.data.split(":")
        match, round_number = int(match), int(round_number)
        if not self.may_plan(match, round_number):
            return False
        plan = Plan(round_number, self.last_move(match), [_steps(each) for each in packed])
        plan.taps = self._tap_once_or_twice(message, button)
        self.plans[match].append(plan)
        self.asked_again += [time.monotonic()] * len(plan.taps)
        return True

    def _go_on(self, message):
        """To the turn or the result that waits behind this message."""
        onward = next((each for each in message.buttons if each.text.endswith("›")), None)
        if onward is None or self._gone_on.get(message.id) is message.keyboard:
            return False
        self._gone_on[message.id] = message.keyboard  # each edit brings a new one
        self._telegram.tap(self.user, message, onward.data)
        self.asked_again.append(time.monotonic())
        return True

    def _tap_once_or_twice(self, message, button):
        times = 2 if self._random.random() < 0.1 else 1
        return [self._telegram.tap(self.user, message, button.data) for _ in range(times)]


def _steps(packed):
    return [str(step) for step in unpack(packed)]
