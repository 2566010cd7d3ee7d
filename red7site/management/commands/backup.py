from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from red7site.backups import archive
from red7site.backups.folder import chosen


class Command(BaseCommand):
    help = "Writes the whole database to a file, hands included. The bot can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", help="without one, it goes among the daily backups"
        )
        parser.add_argument(
            "--if-due", action="store_true", help="only if the daily backups have none of today"
        )
        parser.add_argument("--playground", action="store_true", help="back up the playground")

    def handle(self, file: Path | None, if_due: bool, playground: bool, **options: Any) -> None:
        archive.refuse_playground(unless=playground)
        if not archive.holds_data():
            raise CommandError("This database is empty. Are the variables set as for `serve`?")
        if file and if_due:
            raise CommandError("--if-due is for the daily backups, so it takes no file.")
        self.stdout.write(_to_file(file) if file else _to_folder(if_due))


def _to_file(file: Path) -> str:
    if file.is_file() and file.stat().st_size and not archive.header(file):
        raise CommandError(f"{file} exists and is not a backup, so it was left alone.")
    try:
        return f"Wrote {archive.save(file)} rows to {file}."
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}") from None


def _to_folder(if_due: bool) -> str:
    if (folder := chosen()) is None:
        raise CommandError("Name a file, such as red7.jsonl.gz: the daily backups are off.")
    try:
        path = folder.make_daily(only_if_due=if_due)
    except Exception as error:
        raise folder.failure(error) from None
    return f"Backed up to {path}." if path else "Today's backup has been made already."
