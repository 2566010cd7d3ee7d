from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from bot.playground import load_playground, save_playground
from games.common.refusal import Refusal
from red7site import demo, sharing


class Command(BaseCommand):
    help = "Fills the playground with a league in mid-season. Stop `serve` first."

    def handle(self, **options: Any) -> None:
        if not settings.ENVIRONMENT.playground:
            raise CommandError(
                "The demo is for the playground: unset TELEGRAM_BOT_TOKEN and DATABASE_URL."
            )
        with sharing.alone():
            sharing.migrate()
            telegram = load_playground(settings.ENVIRONMENT.playground_file)
            try:
                with transaction.atomic():
                    if not demo.load(telegram):
                        raise CommandError(f"{demo.NAME} is already in the playground.")
                    save_playground(telegram, settings.ENVIRONMENT.playground_file)
            except Refusal as refusal:
                raise CommandError(str(refusal)) from None
        self.stdout.write(f"{demo.NAME} is in its second round. Start `red7 serve`, send /league")
        self.stdout.write("in the group, and open Admin.")
