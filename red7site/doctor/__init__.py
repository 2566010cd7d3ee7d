"""What `red7 doctor` looks at. It stores nothing, so it is safe beside a running bot."""

from collections.abc import Iterator

from games.catalogue import GAMES
from red7site.doctor import address, database, telegram
from red7site.doctor.finding import Finding, adding
from red7site.environment import Environment


def examine(environment: Environment) -> Iterator[Finding]:
    # A setting that cannot be read has stopped the command already, with a line that names it.
    bot = yield from telegram.examine(environment)
    yield from database.examine(environment, bot)
    yield from installed_games()
    if environment.public_url:
        yield address.examine(environment)


def installed_games() -> Iterator[Finding]:
    # A host may well want only some of the games, so a missing extra is no fault in itself.
    for game in GAMES.values():
        extra = game.missing_extra()
        yield Finding("game", f"{game.title} is off: {adding(extra)}" if extra else game.title)
