"""What `red7 doctor` looks at. It only ever reads, so it is safe beside a running bot."""

from collections.abc import Iterator

from red7site.doctor import address, database, games, telegram
from red7site.doctor.finding import Finding
from red7site.environment import Environment


def examine(environment: Environment) -> Iterator[Finding]:
    # A setting that cannot be read has stopped the command already, with a line that names it.
    bot = yield from telegram.examine(environment)
    yield from database.examine(environment, bot)
    yield from games.examine()
    yield from address.examine(environment)
