from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from red7site import doctor
from red7site.logs import redact


class Command(BaseCommand):
    help = "Checks this installation and says how to mend each fault. The bot can go on running."

    def handle(self, **options: Any) -> None:
        faults = 0
        for finding in doctor.examine(settings.ENVIRONMENT):
            self.stdout.write(redact(str(finding), settings.ENVIRONMENT.token))
            faults += bool(finding.remedy)
        if faults:
            raise CommandError(f"Faults found: {faults}.")
