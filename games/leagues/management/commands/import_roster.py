from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from games.leagues import exports, roster
from games.leagues.acts import By
from games.leagues.models import League
from games.leagues.sheets import MAX_BYTES, read_roster
from games.refusal import Refusal


class Command(BaseCommand):
    help = "Invites the people in a CSV or xlsx file to a league, and prints their personal links."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="its name, or its number")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show what would be done")

    def handle(self, league: str, file: Path, dry_run: bool, **options: Any) -> None:
        chosen = _find(league.strip())
        try:
            with file.open("rb") as content, transaction.atomic():
                entrants = read_roster(content.read(MAX_BYTES + 1))
                lines = roster.invite(chosen, By(account="import_roster"), entrants)
                transaction.set_rollback(dry_run)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        for line in lines:
            self.stdout.write(str(line))
        if dry_run:
            self.stdout.write("Nothing was imported.")
            return
        for row in exports.invitations_rows(chosen):
            self.stdout.write("\t".join(map(str, row)))


def _find(name: str) -> League:
    found = list(League.objects.filter(name__iexact=name))
    if not found and name.isascii() and name.isdigit():
        found = list(League.objects.filter(pk=name))
    if len(found) > 1:
        numbers = ", ".join(str(league.pk) for league in found)
        raise CommandError(f"Several leagues are called {name}. Give its number: {numbers}.")
    if not found:
        raise CommandError(f"There is no league {name}.")
    return found[0]
