"""The `red7` command."""

import os
import sys
from importlib.metadata import version

from red7site import replay

USAGE = """\
usage: red7 COMMAND [--help]

  serve            run the bot, its clocks and the admin; without a token, the playground
  createsuperuser  make an account for the admin
  demo             fill the playground with a league in mid-season
  import_roster    invite the people in a spreadsheet to a league
  doctor           check the token, the webhook, the database, the backups and the queues
  export           print matches as records
  replay           referee records and tell their story
  backup           write everything to a file, as `serve` does daily
  restore          read a backup into the database
  switch_bot       give the database to another bot

Django's own commands work too: red7 help\
"""


def main() -> None:
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(USAGE)
        case ["--version" | "version"] | [_, "--version"]:
            print(f"red7 {version('red7-telegram')}")
        case ["replay", *arguments]:
            sys.exit(replay.main(arguments))
        case [command, *_]:
            _run_django(command)


def _run_django(command: str) -> None:
    from django.core.management import execute_from_command_line
    from django.db import InterfaceError, OperationalError

    from bot.runtime import faults
    from red7site.environment import BadSetting, read_environment
    from red7site.private_files import keep_private

    try:
        environment = read_environment()
    except BadSetting as error:
        sys.exit(str(error))
    keep_private(*environment.private_files)
    if command not in ("serve", "help"):
        print(f"Database: {environment.database_name}", file=sys.stderr)
    os.environ["DJANGO_SETTINGS_MODULE"] = "red7site.settings"
    try:
        execute_from_command_line(["red7", *sys.argv[1:]])
    except (OperationalError, InterfaceError) as error:
        full = faults.describe(error) == faults.DISK_FULL
        reason = faults.DISK_FULL if full else str(error).strip().splitlines()[0]
        sys.exit(
            f"{environment.database_setting}: cannot use {environment.database_name}: {reason}"
        )
