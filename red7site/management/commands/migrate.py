from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from red7site import sharing
from red7site.backups.folder import before_migration


class Command(migrate.Command):
    help = "Backs the database up, then migrates it. `serve` does this as it starts."
    _typed = False

    def run_from_argv(self, argv: list[str]) -> None:
        self._typed = True
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        looking = options["plan"] or options["check_unapplied"]
        changing = not looking and (options["app_label"] or sharing.migrations_due())
        # The commands that call this one hold their own place in the database.
        with sharing.alone() if changing and self._typed else nullcontext():
            if changing and (path := before_migration()):
                self.stderr.write(f"Backed up to {path} before migrating.", str)
            super().handle(*args, **options)
