"""How many calls a turn takes of Telegram's allowance, and so how many players one bot carries."""

from datetime import timedelta
from itertools import count, product
from random import Random

from django.db import transaction
from django.db.models import F

from bot.delivery.pacing import OVERALL
from bot.models import Sitting
from games.core.game import MAX_PLAYERS
from games.matches import officials
from games.matches.models import Match
from games.matches.options import Options
from games.players.models import Group, Player
from tests.benchmarks.load import history, miniapp
from tests.benchmarks.load.measures import report
from tests.benchmarks.load.table import moves

BUSIEST_HOUR_USES, TURNS_IN_THAT_HOUR = 0.7, 20 / 10
BY_CHAT, HALF_IN_APP = 12_000, 20_000
A_WHILE = timedelta(minutes=5)


async def measure(bench, api, address):
    """Whole matches of two, three and four, one turn at a time, so that no message is merged."""
    clubs = count()
    async with miniapp.connect() as session:
        for away, league, half in product((False, True), repeat=3):
            api.calls.clear()
            turns = 0
            for size in (2, 3, 4):
                club = Club(bench, api, next(clubs), size, away=away)
                await (club.deal_for_league() if league else club.deal_in_group())
                turns += await club.play(session, address, half_in_app=half)
            sends = api.sends / turns
            players = OVERALL[0] * BUSIEST_HOUR_USES * 3600 / sends / TURNS_IN_THAT_HOUR
            where = "league" if league else "group"
            label = f"{where}, {'half app' if half else 'chat'}, {'away' if away else 'present'}"
            figures = f"{sends:.2f} sends in each of {turns} turns: {players:,.0f} daily players"
            report(label, figures, players >= (HALF_IN_APP if half else BY_CHAT))


class Club:
    def __init__(self, bench, api, number, size, *, away):
        self._settle, self._api, self._random, self._away = bench.all_sent, api, Random(size), away
        self._group, players = history.addresses(number)
        self._players, self._prompts = players[:size], {}

    def _hear(self, message):
        if moves(message):
            self._prompts[message["chat"]["id"]] = message

    async def deal_in_group(self):
        first, *others = self._players
        said = [(first, "new"), *((other, "join") for other in others)]
        for player, command in said + [(first, "begin")] * (len(said) < MAX_PLAYERS):
            self._api.listeners[player] = self._hear
            self._api.say(player, self._group, f"/{command}@red7bot")
            await self._api.all_taken()
            await self._settle()

    async def deal_for_league(self):
        self._api.listeners |= dict.fromkeys(self._players, self._hear)
        people = list(Player.objects.filter(telegram_id__in=self._players).order_by("pk"))
        with transaction.atomic():
            group = Group.objects.get(telegram_id=self._group)
            officials.arrange(people, Options(), "League", group, None)
        await self._settle()

    async def play(self, session, address, *, half_in_app):
        """Gives the number of turns."""
        match, turns = Match.objects.latest("pk"), 0
        # Every other seat. Of three, one and two by turns, which evens out with the rounds.
        apps = {chat: miniapp.App(session, address, chat) for chat in self._players}
        using = set()
        while not (match := Match.objects.get(pk=match.pk)).ended_at:
            mover = match.mover.telegram_id
            first = match.rounds.count() % 2 if len(apps) == 3 else 0
            wanted = set(self._players[first::2] if half_in_app else ())
            wanted &= {mover} if self._away else wanted
            for chat in using - wanted:
                await apps[chat].ask("leave", idle=0)
            for chat in wanted - using:
                await apps[chat].ask("open", match=match.pk)
            using = wanted
            await self._settle()
            if self._away:
                self._let_a_while_pass()
            if mover in using:
                steps = history.any_turn(match, self._random)
                where = {"match": match.pk, "stepCount": match.step_count}
                await apps[mover].ask("move", steps=steps, **where)
            else:
                await self._tap_turn(mover)
            await self._settle()
            turns += 1
        for chat in using:
            await apps[chat].ask("leave", idle=0)
        await self._settle()
        return turns

    def _let_a_while_pass(self):
        times = {name: F(name) - A_WHILE for name in ("acted_at", "rang_at", "posted_at")}
        Sitting.objects.filter(chat__in=self._players).update(**times)

    async def _tap_turn(self, mover):
        data = ""
        while not data.startswith("m:"):
            prompt = self._prompts.pop(mover)
            data = self._random.choice(moves(prompt))
            await self._api.tap(mover, prompt, data)
            await self._settle()
