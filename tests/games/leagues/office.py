"""A league driven through its services, without a chat."""

from datetime import timedelta

from django.utils import timezone

from games.leagues import members, rulings, runner, seasons
from games.leagues.acts import By
from games.leagues.models import Fixture, League
from games.leagues.standings import standings
from games.matches import alarms, clocks, play
from games.matches.models import Contact, Match
from games.notices.services import waiting
from games.players.models import Player

BY = By(account="operator", reason="A test")


class Office:
    def __init__(self, traveller):
        self._traveller = traveller

    def player(self, name):
        number = Player.objects.count() + 1
        return Player.objects.create(telegram_id=number, name=name, reach="open")

    def found(self, names, options=None):
        self.players = {name: self.player(name) for name in names}
        self._league = seasons.found(By(self.player("Organiser")), "League", None)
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
        Contact.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        while work := [(alarms.ring, pk) for pk in alarms.due()] + [
            (runner.run, pk) for pk in runner.due()
        ]:
            for do, pk in work:
                do(pk)

    def wait(self, **delay):
        self._traveller.shift(timedelta(**delay))
        self.run()

    def down(self, **delay):
        self._traveller.shift(timedelta(**delay))
        clocks.note_contact()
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


def seated(fixture):
    return [str(place.player) for place in fixture.places.all()]
