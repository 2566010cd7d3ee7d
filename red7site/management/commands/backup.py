import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from red7site import backup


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
            # An earlier backup of that name is replaced only by a whole new one.
            with NamedTemporaryFile(
                dir=file.parent, prefix=f".{file.name}.", delete=False
            ) as draft:
                try:
                    rows = backup.write(draft)
                    draft.flush()
                    os.fsync(draft.fileno())
                    Path(draft.name).replace(file)
                finally:
                    Path(draft.name).unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
