from typing import Any

from django.core.management.commands import migrate

from red7site import sharing
from red7site.backups.folder import before_migration


class Command(migrate.Command):
    help = "Backs the database up, then migrates it. `serve` does this as it starts."

    def handle(self, *args: Any, **options: Any) -> None:
        looking = options["plan"] or options["check_unapplied"]
        changing = not looking and (options["app_label"] or sharing.migrations_due())
        if changing and (path := before_migration()):
            self.stderr.write(f"Backed up to {path} before migrating.", str)
        super().handle(*args, **options)
