"""A league in mid-season for the playground, with its matches really played."""

from random import Random

from django.db import transaction
from django.db.models import Max

from bot.playground import Telegram
from games.core.game import Level
from games.leagues.models import Fixture, League
from games.leagues.services import digests, members, runner, seasons
from games.leagues.services.acts import By
from games.matches import news, play, queries
from games.matches.models import Match, Status
from games.notices.models import Kind, Notice
from games.players.models import Player
from games.players.services import change, meet_group, meet_player

NAME = "Compass League"
GUESTS = (
    "Amara", "Björn", "Chloé", "Dmitri", "Élodie", "Farid", "Greta", "Hiro", "Inès", "Joost",
)  # fmt: skip
SETUP = "format=round-robin schedule=rounds divisions=2 target=10 pace=open days=30"
TO_THE_END = 1000
# How many turns of each fixture are played.
TURNS = {1: [TO_THE_END] * 6, 2: [3, TO_THE_END, 2, TO_THE_END, 3, TO_THE_END]}


def player_of(telegram: Telegram, user_id: int) -> Player:
    user = telegram.users[user_id]
    return meet_player(
        user.id, name=user.first_name, username=user.username or "", language=user.language or ""
    )


@transaction.atomic
def load(telegram: Telegram) -> bool:
    """False if it is there already, by whatever name."""
    guests = [user.id for user in telegram.users.values() if user.first_name in GUESTS]
    theirs = League.objects.filter(members__player__telegram_id__in=guests)
    if theirs.exists() or League.objects.filter(name=NAME).exists():
        return False
    earlier = Notice.objects.aggregate(pk=Max("pk", default=0))["pk"]
    league = _found(telegram)
    fixtures = Fixture.objects.filter(round__season__league=league).order_by("pk")
    for number, turns in TURNS.items():
        runner.run(league.pk)
        dealt = fixtures.filter(round__number=number).exclude(match=None)
        for match, most in zip(dealt.values_list("match", flat=True), turns, strict=True):
            _play(match, most)
        runner.run(league.pk)
    # The chats get where things stand, not every turn that led there.
    Notice.objects.filter(pk__gt=earlier).delete()
    digests.send(league, opened=fixtures.filter(round__number=2)[0].round_id)
    for running in Match.objects.filter(pk__in=fixtures.values("match"), status=Status.RUNNING):
        news.tell_seats(running.staying, Kind.HAND)
    # Something for the organiser to attend to.
    telegram.block(next(user for user in telegram.users.values() if user.first_name == GUESTS[-1]))
    return True


def _found(telegram: Telegram) -> League:
    chat = next(chat for chat in telegram.chats.values() if chat.title)
    known = {user.first_name: user for user in telegram.users.values()}
    guests = [known.get(name) or telegram.add_user(name) for name in GUESTS]
    players = []
    for user in (*list(known.values())[:4], *guests):
        with telegram.changing():
            user.chat.statuses[telegram.bot.id] = "member"
        players.append(player_of(telegram, user.id))
        change(players[-1], reach=Player.Reach.OPEN)
    founder = By(players[0], is_admin=lambda _group: True)
    league = seasons.found(founder, NAME, meet_group(chat.id, chat.title or ""))
    for player in players:
        members.join(league, player)
    seasons.start(seasons.change_setup(league, founder, SETUP), founder)
    return league


def _play(pk: int, most_turns: int) -> None:
    random = Random()
    for _ in range(most_turns):
        match = Match.objects.get(pk=pk)
        if match.mover is None:
            return
        seen = queries.table(match, match.mover)
        choose = match.options.game.choose
        steps = choose(seen.view, seen.history, Level.MEDIUM, random.getrandbits(32))
        play.move(match, match.mover, steps, step_count=match.step_count)
