"""The clocks, held to a count that is made tick by tick and shares no code with them."""

from datetime import timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.utils import timezone

from bot.delivery import outbox
from games.common.refusal import Refusal
from games.leagues.services import rounds, rulings
from games.matches import alarms, dealer, timekeeping, votes
from games.matches.models import Heartbeat, Match, Proposal
from games.players import preferences
from games.players.models import Player
from tests.conftest import NOW
from tests.games.leagues.office import BY, Office, take_turn

TICK, DAY, NONE = timedelta(minutes=30), timedelta(days=1), timedelta()
ZONES = "Europe/Paris", "America/New_York", "Asia/Kolkata"


class Run:
    """Does things to one league match, and keeps its own account of them."""

    def __init__(self, office, traveller, random):
        self.office, self.traveller, self.random = office, traveller, random
        office.found("ABC", "table=3 days=365 target=99")
        (self.fixture,) = office.fixtures()
        self.deadline = self.fixture.round.deadline
        self.bank, self.used = dict.fromkeys("ABC", 3 * DAY), dict.fromkeys("ABC", NONE)
        self.quiet = {}
        self.paused, self.told, self.down, self.untold = False, False, NONE, NONE
        self.mover, self.turn_quiet = self.match.mover.name, None

    @property
    def match(self):
        return Match.objects.get()

    def tick(self, count, *, down=False):
        away = Player.objects.get(name=self.mover).vacation_until
        for _ in range(count):
            now, asleep = timezone.now(), False
            if self.turn_quiet:
                zone, start, hours = self.turn_quiet
                asleep = (now.astimezone(ZoneInfo(zone)).hour - start) % 24 < hours
            if down:
                self.down += TICK
            elif not self.told:
                self.untold += TICK
            elif not self.paused and not asleep:
                self.used[self.mover] += TICK
                if not (away and away > now):
                    self.bank[self.mover] = max(self.bank[self.mover] - TICK, NONE)
            self.traveller.shift(TICK)
        if not down:
            Heartbeat.objects.update(at=timezone.now())

    def deliver(self):
        while chats := outbox.chats_waiting():
            written = outbox.next_messages([chat for chat, _priority in chats])
            outbox.delivered([(each, each.edit or 9) for each in written])
        self.told = True

    def wait(self):
        self.tick(self.random.randint(1, 30))

    def outage(self):
        self.tick(self.random.randint(1, 90), down=True)
        timekeeping.note_contact(after_break=True)

    def kill_with_a_move_stored(self):
        self.tick(self.random.randint(1, 90), down=True)
        self.move()
        timekeeping.note_contact(after_break=True)

    def move(self):
        take_turn(self.match)
        bank = self.bank[self.mover]
        self.bank[self.mover] = max(bank, min(bank + DAY, 3 * DAY))
        if mover := self.match.mover:
            self.mover, self.told, self.turn_quiet = mover.name, False, self.quiet.get(mover.name)

    def pause_or_resume(self):
        match = self.match
        if self.paused:
            rulings.pause(self.fixture, BY, paused=False)
            self.told = False
        elif self.random.random() < 0.5:
            rulings.pause(self.fixture, BY)
        else:
            for seat in match.staying:
                votes.agree(match, seat.player, Proposal.PAUSE)
        self.paused = not self.paused

    def vacation(self):
        self.deliver()
        player = Player.objects.get(name=self.random.choice("ABC"))
        try:
            if player.away_until:
                preferences.end_vacation(player)
            else:
                preferences.start_vacation(player, self.random.randint(1, 2))
        except Refusal:
            return
        alarms.follow_vacation(player)
        self.deliver()

    def quiet_hours(self):
        name, zone = self.random.choice("ABC"), self.random.choice(ZONES)
        # From the evening on, as the hour in which the clocks go forward is never an end.
        start, hours = self.random.randint(20, 23), self.random.randint(8, 10)
        Player.objects.filter(name=name).update(
            time_zone=zone, quiet_from=f"{start}:00", quiet_until=f"{(start + hours) % 24}:00"
        )
        self.quiet[name] = zone, start, hours

    def give_time(self):
        place = self.fixture.participants.get(player__name=self.random.choice("ABC"))
        rulings.give_time(self.fixture, BY, place, 5)
        self.bank[place.player.name] += timedelta(hours=5)
        self.deliver()

    def check(self):
        match = self.match
        for seat in match.seating:
            name, moving = seat.player.name, seat.player == match.mover
            assert seat.time_used + (match.time_running if moving else NONE) == self.used[name]
            clock = match.clock if moving else None
            assert (clock.left(timezone.now()) if clock else seat.bank) == self.bank[name]
        self.fixture.round.refresh_from_db()
        moved = rounds.allow_for_outages(self.fixture.round) - self.deadline
        assert self.down <= moved <= self.down + self.untold


@pytest.mark.parametrize("seed", range(8))
def test_a_player_is_charged_exactly_the_time_in_which_they_could_have_moved(db, monkeypatch, seed):
    monkeypatch.setattr(dealer, "CHANCE", Random(seed))
    with time_machine.travel(NOW, tick=False) as traveller:
        run = Run(Office(traveller), traveller, Random(seed))
        events = [
            *[run.wait, run.deliver, run.deliver, run.move] * 2,
            *(run.outage, run.kill_with_a_move_stored, run.pause_or_resume),
            *(run.vacation, run.quiet_hours, run.give_time),
        ]
        for event in run.random.choices(events, k=60):
            event()
            if run.match.mover is None:
                break
            run.tick(1)
            run.check()
    assert min(run.down, run.untold, sum(run.used.values(), NONE)) > NONE
