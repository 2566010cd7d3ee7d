"""Which games this installation can play."""

from collections.abc import Iterator

from games.catalogue import GAMES
from red7site.doctor.finding import Finding


def examine() -> Iterator[Finding]:
    # A host may well want only some of the games, so a missing extra is no fault in itself.
    for game in GAMES.values():
        extra = game.missing_extra()
        yield Finding("game", f"{game.title} is off: {adding(extra)}" if extra else game.title)


def adding(extra: str) -> str:
    return f"install Red7 again with its [{extra}] extra"
