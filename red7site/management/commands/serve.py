from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from red7site.serve import serve


class Command(BaseCommand):
    help = "Migrates, then runs the bot, its clocks and the admin. With no token, the playground."

    def handle(self, **options: Any) -> None:
        serve(settings.ENVIRONMENT)
