"""Whatever the order of events, a mover is alerted once and can reach every turn."""

from datetime import timedelta
from random import Random

import pytest
from django.db.transaction import atomic
from django.utils import timezone

from games.matches import play
from games.matches.models import Match
from games.players.models import Player
from tests.bot.delivery.sitting.phone import Phone, move_unseen

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


class Week:
    """Things happen to Bob, who keeps his own account of when he acted and was rung."""

    def __init__(self, club, random):
        self.club, self.random = club, random
        club.secrecy.check = lambda: None  # It knows one game at a time.
        club.say(club.bob, "/start")
        self.bob = Phone(club, club.bob)
        self.acted, self.rings, self.old_buttons = timezone.now(), [], []
        self.rung_for, self.touched = set(), set()
        for _ in range(3):
            self.happen(self.deal)

    def happen(self, event):
        event()
        self.club.settle()
        now = timezone.now()
        for _ in range(self.bob.sounds - len(self.rings)):
            assert now - self.acted >= MINUTE, "rang while he was there"
            again = self.rings and self.rings[-1] > self.acted
            assert not again or now - self.rings[-1] >= 8 * HOUR - MINUTE, "rang twice"
            self.rings.append(now)
        assert len(self.bob.hands) <= 1
        turns = {(match.pk, match.turn_step) for match in self.bob.waiting}
        if self.rings and self.rings[-1] > self.acted and now - self.rings[-1] < 8 * HOUR:
            self.rung_for |= turns
        if now - self.acted > MINUTE + 20 * SECOND:
            assert turns <= self.rung_for | self.touched, "never told"

    def running(self):
        return list(Match.objects.filter(status="running").order_by("pk"))

    # What others do.

    def deal(self):
        options = self.random.choice(["", "target=8", "scoring=basic", "game=words"])
        others = [self.club.ann, self.club.cat][: self.random.choice([1, 1, 2])]
        self.club.begin(*others, self.club.bob, options=f"pace=open {options}")

    def others_move(self):
        theirs = [match for match in self.running() if match.mover.name != "Bob"]
        for match in self.random.sample(theirs, min(len(theirs), self.random.randint(1, 2))):
            move_unseen(match)

    def ann_resigns(self):
        ann = Player.objects.get(name="Ann")
        for match in [each for each in self.running() if not each.seat_of(ann).resigned][:1]:
            atomic(play.resign)(match, ann)

    def time_passes(self):
        self.club.shift(self.random.choice([10 * SECOND, 2 * MINUTE, HOUR, 9 * HOUR]))

    def restart(self):
        self.club.stop()
        self.club.start()

    # What Bob does.

    def act(self, *touched):
        self.acted = timezone.now()
        self.touched |= {(m.pk, m.turn_step) for m in self.bob.waiting if m.pk in touched}

    def taps(self):
        if self.bob.hands:
            ways = "d:", "m:", "more:", "skip:", "next", "show:"
            buttons = [each for each in self.bob.live.buttons if (each.data or "").startswith(ways)]
            self.tap(self.bob.live, self.random.choice(buttons))

    def taps_an_old_button(self):
        if self.old_buttons:
            self.tap(*self.random.choice(self.old_buttons))

    def tap(self, message, button):
        self.old_buttons.append((message, button))
        self.act(*map(int, button.data.split(":")[1:2]))
        self.club.press(self.club.bob, message, button.data)
        if button.data == "next":
            self.act(*(self.bob.on_show for _ in self.bob.hands))

    def types(self):
        command = self.random.choice(["/hand", "/settings", "hello"])
        self.act()
        self.club.say(self.club.bob, command)
        if command == "/hand":
            self.act(*(self.bob.on_show for _ in self.bob.hands))

    def reaches_every_turn(self):
        """By buttons alone, from whatever the chat shows."""
        unseen = {match.pk for match in self.bob.waiting}
        for _ in range(3 * Match.objects.count()):
            if not unseen:
                break
            back = [each for each in self.bob.live.buttons if each.text == "‹ Back"]
            if "Your turn" in self.bob.live.text:
                unseen.discard(self.bob.on_show)
            if unseen:
                self.happen(lambda way=(back or [self.bob.onward])[0]: self.tap(self.bob.live, way))
        assert not unseen


@pytest.mark.parametrize("seed", range(4))
def test_a_mover_is_alerted_once_and_can_reach_every_turn(club, seed):
    random = Random(seed)
    week = Week(club, random)
    weights = {
        week.others_move: 16,
        week.taps: 16,
        week.time_passes: 10,
        week.types: 3,
        week.taps_an_old_button: 2,
        week.deal: 2,
        week.ann_resigns: 1,
        week.reaches_every_turn: 2,
        week.restart: 0.5,
    }
    for event in random.choices([*weights], [*weights.values()], k=80):
        week.happen(event)
    week.reaches_every_turn()
    assert week.rings
