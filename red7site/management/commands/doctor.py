import re
from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from red7site import doctor
from red7site.doctor import chat
from red7site.doctor.finding import Finding
from red7site.logs import redact


def person(text: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,17}", text):
        raise ArgumentTypeError("give the number that /settings shows you, not a name or a group")
    return int(text)


class Command(BaseCommand):
    help = "Checks this installation and says how to mend each fault. The bot can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--chat",
            metavar="ID",
            type=person,
            help="also send test messages to this Telegram id, and delete them",
        )

    def handle(self, **options: Any) -> None:
        faults = []

        def report(finding: Finding) -> None:
            self.stdout.write(redact(str(finding), settings.ENVIRONMENT.token))
            if finding.remedy:
                faults.append(finding)

        for finding in doctor.examine(settings.ENVIRONMENT):
            report(finding)
        if options["chat"]:
            chat.examine(settings.ENVIRONMENT, options["chat"], report)
        if faults:
            raise CommandError(f"Faults found: {len(faults)}.")
