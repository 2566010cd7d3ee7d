"""A league driven through its services, without a chat."""

import html
import re
from collections import defaultdict
from datetime import UTC, timedelta

from django.test import Client
from django.utils import timezone

from bot.delivery.writing import write
from games.accounts import signing_in
from games.leagues.models import Fixture, League
from games.leagues.scoring.standings import standings
from games.leagues.services import ladder, members, rulings, runner, seasons
from games.leagues.services.acts import By
from games.matches import alarms, play, timekeeping
from games.matches.authority import Actor
from games.matches.models import Heartbeat, Match
from games.matches.replay import replay
from games.notices.services import waiting
from games.players.models import Player
from tests.games.red7.tables import thrifty_turn

BY = By(account="operator", reason="A test")


class Office:
    def __init__(self, traveller):
        self._traveller = traveller

    def player(self, name):
        number = Player.objects.count() + 1
        return Player.objects.create(telegram_id=number, name=name, reach="open")

    def found(self, names, options=None, group=None):
        self.players = {name: self.player(name) for name in names}
        self.organiser = self.player("Organiser")
        self._league = seasons.found(
            By(self.organiser, is_admin=lambda _group: True), "League", group
        )
        for player in self.players.values():
            members.join(self._league, player)
        if options is not None:
            seasons.start(seasons.change_setup(self._league, BY, options), BY)
        self.run()
        return self.league

    @property
    def league(self):
        return League.objects.get(pk=self._league.pk)

    def member(self, name):
        return self.league.members.get(player__name=name)

    def join(self, name):
        self.players[name] = self.players.get(name) or self.player(name)
        members.join(self.league, self.players[name])
        self.run()

    def run(self):
        waiting().delete()
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        while work := [(alarms.ring, pk) for pk in alarms.due()] + [
            (runner.run, pk) for pk in runner.due()
        ]:
            for do, pk in work:
                do(pk)
            # Dealing a large league can outlast the silence that counts as an outage.
            Heartbeat.objects.update(at=timezone.now())

    def wait(self, **delay):
        self._traveller.shift(timedelta(**delay))
        self.run()

    def travel(self, moment):
        self._traveller.move_to(moment.astimezone(UTC))

    def shift(self, **delay):
        self._traveller.shift(timedelta(**delay))

    def ladder_match(self, order):
        first, *others = (self.players[name] for name in order)
        table = ladder.open_table(self.league, first, None, None)
        for player in others:
            ladder.join(table, player)
        if len(order) < 4:
            ladder.begin(table, Actor(first))
        self.finish(order)

    def down(self, **delay):
        self._traveller.shift(timedelta(**delay))
        timekeeping.note_contact()
        self.run()

    def fixtures(self, **filters):
        mine = Fixture.objects.filter(round__season__league=self._league)
        return list(mine.filter(**filters).order_by("pk"))

    def between(self, names):
        """The latest fixture of exactly these players."""
        return [each for each in self.fixtures() if sorted(seated(each)) == sorted(names)][-1]

    def finish(self, order):
        """Those players' match ends in that order: all but the first resign."""
        fixture = self.between(order)
        for name in reversed(order[1:]):
            play.resign(Match.objects.get(pk=fixture.match_id), self.players[name])
        self.run()

    def play_promptly(self, names, hours, step=6):
        """Time passes, in which those players take each turn as it comes and the others none."""
        for _ in range(hours // step):
            while match := Match.objects.filter(mover__name__in=list(names)).first():
                take_turn(match)
            self.wait(hours=step)

    def told(self):
        """What each person has been sent of the league's history, by name."""
        heard = defaultdict(list)
        for notice in waiting().filter(data__has_key="act").order_by("pk"):
            who = Player.objects.filter(telegram_id=notice.address).first()
            heard[who.name if who else "group"].append(write(notice, None, None, None).screen.text)
        return {name: "\n".join(texts) for name, texts in heard.items()}

    def rule(self, fixture, order=None):
        """Decides it by a ruling; by default the earlier letter places higher."""
        order = list(order or sorted(seated(fixture)))
        rulings.correct(
            fixture, BY, {seat: order.index(name) + 1 for seat, name in enumerate(seated(fixture))}
        )
        self.run()

    def rule_season(self):
        season = self.league.season
        while undecided := self.fixtures(outcome="", round__status="open", round__season=season):
            self.rule(undecided[0])

    def table(self, division=0):
        rows = standings(self.league.latest_played)[division]
        return [(row.rank, str(row.entry), row.points) for row in rows]

    def ratings(self):
        return {str(member): (member.mu, member.sigma) for member in self.league.members.all()}


class Desk:
    """An organiser's verbs in the admin."""

    def __init__(self, client):
        self.client = client

    def preview(self, row, slug, **values):
        """Gives the consequences, and keeps the form that would confirm them."""
        opts = row._meta
        self.url = f"/admin/{opts.app_label}/{opts.model_name}/{row.pk}/do/{slug}/"
        page = self._send({"reason": "Agreed by all", **values})
        return "\n".join(re.findall("<li>(.*?)</li>", page.split("<form")[-1]))

    def confirm(self):
        return self._send(self.form)

    def do(self, row, slug, **values):
        self.preview(row, slug, **values)
        return self.confirm()

    def _send(self, values):
        page = self.client.post(self.url, values, follow=True).text
        if 'name="confirmed"' in page:
            hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page)
            self.form = {**dict(hidden), "confirmed": "Confirm"}
        return html.unescape(page)


def seated(fixture):
    return [str(place) for place in fixture.participants.all()]


def take_turn(match):
    match = Match.objects.get(pk=match.pk)
    steps = [str(step) for step in thrifty_turn(replay(match).state.match)]
    play.move(match, match.mover, steps, step_count=match.step_count)


def signed_in(player):
    client = Client()
    client.post(f"/admin/enter/{signing_in.new_token(player)}/")
    return client
