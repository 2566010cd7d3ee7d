import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.matches.models import Match
from games.matches.replay import exported
from red7site.backups.archive import holds_data


def number(text: str) -> int:
    return int(text.removeprefix("#"))


class Command(BaseCommand):
    help = "Prints begun matches as records, one a line. Running ones are included, hands and all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", metavar="ID", nargs="*", type=number, help="a match's number")
        parser.add_argument("--all", action="store_true", help="every match that has begun")

    def handle(self, ids: list[int], **options: Any) -> None:
        if not ids and not options["all"]:
            raise CommandError("Name the matches to export, or pass --all.")
        begun = Match.objects.filter(begun_at__isnull=False).select_related("group").order_by("pk")
        if not holds_data():
            begun = begun.none()
        for pk in ids:
            if not begun.filter(pk=pk).exists():
                raise CommandError(f"No match #{pk} has begun.")
        for match in (begun if options["all"] else begun.filter(pk__in=ids)).iterator():
            self.stdout.write(json.dumps(exported(match)))
