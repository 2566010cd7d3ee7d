from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from red7site import backup
from red7site.private_files import replacing


class Command(BaseCommand):
    help = "Writes the whole database to a file, hands included. The bot can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="for example red7-backup.jsonl.gz")
        parser.add_argument("--playground", action="store_true", help="back up the playground")

    def handle(self, file: Path, playground: bool, **options: Any) -> None:
        backup.refuse_playground(unless=playground)
        if not backup.holds_data():
            raise CommandError("This database is empty. Are the variables set as for `serve`?")
        if file.is_file() and file.stat().st_size and not backup.is_one(file):
            raise CommandError(f"{file} exists and is not a backup, so it was left alone.")
        try:
            with replacing(file) as draft:
                rows = backup.write(draft)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
