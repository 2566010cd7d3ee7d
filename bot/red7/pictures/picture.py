"""All that a picture is drawn from."""

from dataclasses import dataclass

from games.red7 import View
from games.red7.history import Turn


@dataclass(frozen=True, slots=True)
class Picture:
    view: View
    names: tuple[str, ...]  # by seat, not escaped; the viewer's is already "You"
    title: str
    last_move: Turn | None = None
    ended: bool = False  # show what the round's winner scored, and the totals
    departures: tuple[str, ...] = ()  # by seat: how it left the match, if it has
