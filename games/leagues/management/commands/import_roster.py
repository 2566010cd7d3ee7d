import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from games.common.refusal import Refusal
from games.leagues.admin import exports
from games.leagues.models import League
from games.leagues.services import roster
from games.leagues.services.acts import By
from games.leagues.sheets import MAX_BYTES, Role, columns_of, read_roster, read_sheet
from games.leagues.sheets.sheet import Sheet

OPTIONS = "See --help for --column and --encoding."


class Command(BaseCommand):
    help = "Invites the people in a CSV or xlsx file to a league, and prints their personal links."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="its name, or its number")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show what would be done")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="COLUMN=ROLE",
            help=f"what a column, given by heading or letter, holds: {', '.join(Role.values)}",
        )
        parser.add_argument("--encoding", default="", help="of a CSV file, such as windows-1251")

    def run_from_argv(self, argv: list[str]) -> None:
        # By the time that a name fails to print, the invitations are made and their links unseen.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        super().run_from_argv(argv)

    def handle(self, league: str, file: Path, dry_run: bool, **options: Any) -> None:
        chosen = _find(league.strip())
        try:
            with file.open("rb") as content:
                sheet = read_sheet(content.read(MAX_BYTES + 1), options["encoding"])
            columns = columns_of(sheet, dict(_role(sheet, each) for each in options["column"]))
            for column in columns:
                self.stdout.write(f"Column {column}: {column.role.label}")
            listed = read_roster(sheet, columns)
            with transaction.atomic():
                lines = roster.invite(chosen, By(account="import_roster"), listed.entrants)
                transaction.set_rollback(dry_run)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}\nNothing was imported. {OPTIONS}") from None
        for line in [*listed.remarks, *lines]:
            self.stdout.write(line)
        if dry_run:
            self.stdout.write("Nothing was imported.")
            return
        for row in exports.invitations_rows(chosen):
            self.stdout.write("\t".join(map(str, row)))


def _role(sheet: Sheet, option: str) -> tuple[int, Role]:
    named, _equals, role = (part.strip() for part in option.casefold().rpartition("="))
    if (role := role.replace(" ", "-").replace("_", "-")) not in Role.values:
        raise CommandError(f"--column {option}: end it with = and one of {', '.join(Role.values)}.")
    columns = columns_of(sheet, {})
    found = [each for each in columns if named and each.heading.casefold() == named]
    found = found or [each for each in columns if each.letter.lower() == named]
    if len(found) != 1:
        known = ", ".join(map(str, columns))
        raise CommandError(f"--column {option}: give the letter of one of these columns: {known}.")
    return found[0].index, Role(role)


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
