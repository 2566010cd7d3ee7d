from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bot.jobs.resuming import resume_from_backup
from red7site import sharing
from red7site.backups import archive


class Command(BaseCommand):
    help = "Reads a backup into the database. `serve` must be stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace what is there")
        parser.add_argument("--playground", action="store_true", help="restore the playground")

    def handle(self, file: Path, overwrite: bool, playground: bool, **options: Any) -> None:
        archive.refuse_playground(unless=playground)
        with sharing.alone():
            applied = archive.check(file)
            if archive.holds_data() and not overwrite:
                raise CommandError("The database is not empty. Pass --overwrite to replace it all.")
            archive.load(file, applied)
            matches = resume_from_backup()
        self.stdout.write(f"Restored. Matches under way: {matches}. They go on at the next start.")
