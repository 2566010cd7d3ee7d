"""Fills the database with clubs of four, each with a league and matches behind it.

A few matches are really played, and their rows are copied by the database itself.
"""

from datetime import timedelta
from random import Random

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from bot.models import Panel, Sitting, Update
from games import red7
from games.leagues import models as leagues
from games.matches import lobbies, play, queries
from games.matches.authority import Actor
from games.matches.models import Match, Status, Step
from games.matches.options import Options
from games.notices.models import Kind, Notice
from games.players.models import Group, Player

FINISHED_A_CLUB, OPEN_A_CLUB = 20, 2
FIRST_GROUP = -(10**12) - 1


def addresses(club):
    """Of its group and its players. Clubs count from 0, in the order in which they were added."""
    return FIRST_GROUP - club, [1000 + 4 * club + seat for seat in range(4)]


def any_turn(match, random=None):
    turn = red7.Draft.of(queries.table(match, match.mover).view)
    while not turn.ready:
        turn = random.choice(turn.choices()) if random else turn.choices()[0]
    return [str(step) for step in turn.steps]


class History:
    @transaction.atomic
    def __init__(self, options=""):
        self.clubs, self._options, now = 0, Options().changed(options), timezone.now()
        self._group = Group.objects.create(telegram_id=-1, title="Club", language="en")
        self._players = [
            Player.objects.create(telegram_id=n, name=f"Player {n}", language="en", reach="open")
            for n in (1, 2, 3, 4)
        ]
        self._finished, self._open = self._play(turns=1000), self._play(turns=2)
        self._league = leagues.League.objects.create(name="League", group=self._group)
        # Its round is played out, and would otherwise close itself in the middle of a measure.
        season = self._league.seasons.create(
            number=1, status="playing", starts_at=now, setup_words="pairings=review"
        )
        current = season.rounds.create(
            number=1, status="open", days=7, deadline=now + timedelta(days=7)
        )
        fixture = current.fixtures.create(match=self._finished, outcome="played", decided_at=now)
        for seat in self._finished.seating:
            self._league.members.create(player=seat.player, status="active")
            entry = season.entries.create(player=seat.player)
            fixture.participants.create(entry=entry, player=seat.player, seat=seat.number, place=1)
        self._league.acts.create(verb="founded")
        Panel.objects.create(chat=-1, match=self._open, message_id=1)
        yesterday = now - timedelta(days=1)
        Update.objects.create(
            key="", kind="message", chat=1, sender=1, state="handled", received_at=yesterday
        )
        Notice.objects.all().delete()
        Notice.objects.create(address=1, kind=Kind.HAND, state="sent", sent_at=yesterday)
        self._queues = Update.objects.get().pk, Notice.objects.get().pk

    def _play(self, turns):
        first, *others = self._players[:3]
        match, random = lobbies.open_table(first, self._options, self._group), Random(7)
        for player in others:
            lobbies.join(match, player)
        lobbies.begin(match, Actor(first))
        for _ in range(turns):
            match = Match.objects.get(pk=match.pk)
            if match.status == Status.RUNNING:
                play.move(match, match.mover, any_turn(match, random), step_count=match.step_count)
        return Match.objects.get(pk=match.pk)

    def add(self, clubs, *, free=0):
        """The first `free` of them get no open matches."""
        with connection.constraint_checks_disabled(), transaction.atomic():
            if connection.vendor == "postgresql":
                _execute("SET LOCAL session_replication_role = replica")
            self._add(clubs, free)
            for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
                _execute(statement)
        self.clubs += clubs

    def _add(self, clubs, free):
        first_group, (first_player, *_) = addresses(self.clubs)
        group = _copy(Group, self._group.pk, clubs, telegram_id=f"{first_group} - n")
        player = _copy(Player, self._players[0].pk, 4 * clubs, telegram_id=f"{first_player} + n")
        Sitting.objects.bulk_create(
            Sitting(chat=first_player + n, player_id=player + n) for n in range(4 * clubs)
        )

        def matches(model, count, club):
            def who(player_id):
                return f"{player} + 4 * ({club}) + {player_id} - {self._players[0].pk}"

            people = {"opener_id": who("opener_id"), "mover_id": who("mover_id")}
            keys = {name: _unique(Match) for name in ("invitation", "page_key")}
            match = _copy(Match, model.pk, count, group_id=f"{group} + {club}", **people, **keys)
            seat = _copy_parts(
                model.seats, count, match_id=f"{match} + n", player_id=who("player_id")
            )
            round_ = _copy_parts(model.rounds, count, match_id=f"{match} + n")
            steps = Step.objects.filter(round__match=model)
            _copy_parts(steps, count, round_id=round_("round_id"), seat_id=seat("seat_id"))
            return match

        finished = matches(self._finished, FINISHED_A_CLUB * clubs, f"n / {FINISHED_A_CLUB}")
        busy = f"{free} + n % {clubs - free}"
        running = matches(self._open, OPEN_A_CLUB * clubs, busy)
        where = {"chat": f"{first_group} - ({busy})", "match_id": f"{running} + n"}
        _copy(Panel, Panel.objects.get(chat=-1).pk, OPEN_A_CLUB * clubs, **where)
        self._add_leagues(clubs, group, player, finished)

        update, notice = self._queues
        someone = f"{first_player} + {4 * free} + n % {4 * (clubs - free)}"
        _copy(Update, update, 20 * clubs, key=_unique(Update), chat=someone, sender=someone)
        _copy(Notice, notice, 50 * clubs, address=someone)

    def _add_leagues(self, clubs, group, player, finished):
        model, season = self._league, self._league.seasons.get()
        fixture, club = season.rounds.get().fixtures.get(), f"(n / {FINISHED_A_CLUB})"
        offset = player - self._players[0].pk
        keys = {name: _unique(leagues.League) for name in ("name", "key", "page_key")}
        league = _copy(leagues.League, model.pk, clubs, group_id=f"{group} + n", **keys)
        own = {"league_id": f"{league} + n"}
        who = {"player_id": f"player_id + {offset} + 4 * n"}
        _copy_parts(model.members, clubs, **own, **who, key=_unique(leagues.Member) + " || t.id")
        _copy_parts(model.acts, clubs, **own)
        seasons = {"season_id": f"{_copy(leagues.Season, season.pk, clubs, **own)} + n"}
        entry = _copy_parts(season.entries, clubs, **seasons, **who)
        rounds = _copy(leagues.Round, fixture.round_id, clubs, **seasons)
        count = FINISHED_A_CLUB * clubs
        where = {"round_id": f"{rounds} + {club}", "match_id": f"{finished} + n"}
        _copy_parts(
            fixture.participants,
            count,
            fixture_id=f"{_copy(leagues.Fixture, fixture.pk, count, **where)} + n",
            entry_id=entry("entry_id", club),
            player_id=f"player_id + {offset} + 4 * {club}",
        )


def _next_id(model):
    return model.objects.aggregate(last=Max("pk"))["last"] + 1


def _unique(model):
    return f"'copy-{_next_id(model)}-' || n || '-'"


def _copy(model, pk, count, **columns):
    """Gives the id of the first copy. `columns` are SQL, in which `n` numbers the copies."""
    first = _next_id(model)
    _copy_parts(model.objects.filter(pk=pk), count, **columns)
    return first


def _copy_parts(rows, count, **columns):
    """Copies each of the rows. Gives the SQL that leads from a row's id to that of its copy."""
    pks, meta = sorted(rows.values_list("pk", flat=True)), rows.model._meta
    offset = _next_id(rows.model) - pks[0]

    def id_of(column, copy="n"):
        return f"{column} + {offset} + {pks[-1] - pks[0] + 1} * {copy}"

    values = {field.column: f't."{field.column}"' for field in meta.concrete_fields}
    values |= columns | {"id": id_of("t.id")}
    names = ", ".join(f'"{name}"' for name in values)
    _execute(
        f"WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies"
        f" WHERE n + 1 < {count}) INSERT INTO {meta.db_table} ({names})"
        f" SELECT {', '.join(values.values())} FROM copies CROSS JOIN {meta.db_table} t"
        f" WHERE t.id BETWEEN {pks[0]} AND {pks[-1]}"
    )
    return id_of


def _execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
