from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import transaction

from bot.jobs.resuming import resume_from_backup
from bot.models import Identity
from games.leagues.models import League
from red7site import sharing
from red7site.backups.folder import Folder


class Command(BaseCommand):
    help = "Gives the database to the bot that next serves it. `serve` must be stopped."

    def handle(self, **options: Any) -> None:
        with sharing.alone():
            sharing.migrate()
            with transaction.atomic():
                owner = Identity.objects.first()
                Identity.objects.all().delete()
                # The old bot's messages cannot be edited by the new one.
                League.objects.update(card=None)
                matches = resume_from_backup()
            if owner and settings.BACKUPS:
                Folder(settings.BACKUPS, str(owner.telegram_id)).hand_over()
        self.stdout.write(
            f"This database is no longer {owner or 'any bot'}'s, and will belong to the bot that "
            f"next serves it. Matches under way: {matches}.\nBefore you start `serve`, have the "
            "players send /start to that bot, and the groups add it: it cannot write to them first."
        )
