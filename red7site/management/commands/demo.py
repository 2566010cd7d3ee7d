from random import Random
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from bot.jobs.resuming import resume_from_backup
from bot.playground import Telegram, load_playground, save_playground
from games.common.refusal import Refusal
from games.core.game import Level
from games.leagues.models import Fixture, League
from games.leagues.services import digests, members, runner, seasons
from games.leagues.services.acts import By
from games.matches import play, queries
from games.matches.models import Match
from games.notices.models import Notice
from games.players.models import Player
from games.players.services import meet_group, meet_player
from red7site import sharing

NAME = "Compass League"
GUESTS = ("Dawn", "Noon", "Dusk", "Midnight")
SETUP = "format=round-robin schedule=rounds divisions=2 target=15 pace=open days=30"


class Command(BaseCommand):
    help = "Fills the playground with a league in mid-season. Stop `serve` first."

    def handle(self, **options: Any) -> None:
        if not settings.ENVIRONMENT.playground:
            raise CommandError(
                "The demo is for the playground: unset TELEGRAM_BOT_TOKEN and DATABASE_URL."
            )
        with sharing.alone():
            sharing.migrate()
            if League.objects.filter(name=NAME).exists():
                raise CommandError(f"{NAME} is already in the playground.")
            telegram = load_playground(settings.ENVIRONMENT.playground_file)
            with transaction.atomic():
                _play_half_a_season(_found(telegram))
                save_playground(telegram, settings.ENVIRONMENT.playground_file)
        self.stdout.write(f"{NAME} is in its second round. Start `red7 serve`, send /league in the")
        self.stdout.write("group, and send /admin in North's private chat.")


def _found(telegram: Telegram) -> League:
    chat = next(chat for chat in telegram.chats.values() if chat.title)
    users = [*list(telegram.users.values())[:4], *map(telegram.add_user, GUESTS)]
    players = []
    for user in users:
        user.chat.statuses[telegram.bot.id] = "member"
        player = meet_player(user.id, name=user.first_name, username="", language="en")
        player.reach = Player.Reach.OPEN
        player.save()
        players.append(player)
    founder = By(players[0], is_admin=lambda _group: True)
    try:
        league = seasons.found(founder, NAME, meet_group(chat.id, chat.title or ""))
    except Refusal as refusal:
        raise CommandError(str(refusal)) from None
    for player in players:
        members.join(league, player)
    seasons.start(seasons.change_setup(league, By(players[0]), SETUP), By(players[0]))
    return league


def _play_half_a_season(league: League) -> None:
    random = Random()
    fixtures = Fixture.objects.filter(round__season__league=league).order_by("pk")
    for round_number, turns in ((1, [1000] * 4), (2, [6, 3, 1000, 1000])):
        runner.run(league.pk)
        for fixture, most in zip(fixtures.filter(round__number=round_number), turns, strict=True):
            for _ in range(most):
                match = Match.objects.get(pk=fixture.match_id or 0)
                if match.mover is None:
                    break
                seen = queries.table(match, match.mover)
                choose, seed = match.options.game.choose, random.getrandbits(32)
                steps = choose(seen.view, seen.history, Level.MEDIUM, seed)
                play.move(match, match.mover, steps, step_count=match.step_count)
        runner.run(league.pk)
    # The chats get where things stand, not every turn that led there.
    Notice.objects.filter(state=Notice.State.WAITING).delete()
    resume_from_backup()
    digests.send(league, opened=fixtures.filter(round__number=2)[0].round_id)
