"""What has happened in a match since its reader last saw it."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui import status
from bot.ui.caption import Need, Part
from bot.ui.screen import lines
from games.common import locales
from games.core.game import Cause
from games.matches import queries
from games.matches.queries import AnyTable

MOST_LINES = 24  # beside a table, in a message of 4,096 characters


class Weight(IntEnum):
    """What is lightest is left out first."""

    MOVE = 0
    EVENT = 1  # such as someone's going out
    OWN = 2  # one that befell the reader
    ROUND = 3


ROUND_OVER, BACK_IN = "🏁", "↩️"


class Item(NamedTuple):
    """One line of news. Its texts name nobody, since a picture writes names in its own way."""

    seat: int | None  # who did it
    text: str
    brief: str
    weight: Weight = Weight.MOVE
    sign: str = ""

    def forms(self, names: Sequence[str]) -> tuple[str, str]:
        def line(text: str) -> str:
            told = text if self.seat is None else locales.labelled(names[self.seat], text)
            return f"{self.sign} {told}.".lstrip()

        return line(self.text), line(self.brief)


class Teller(NamedTuple):
    """How a game puts a turn, and the end of a round."""

    turn: Callable[[AnyTable, Any, Cause], Item]
    ending: Callable[[AnyTable], list[Item]]

    def since(self, table: AnyTable, missed: Sequence[AnyTable]) -> list[Item]:
        """Oldest first. It begins with the reader's own last move, if they have not left since."""
        items: list[Item] = []
        for ended in missed:
            items += [*self.turns(ended, ended.unseen), *self.ending(ended)]
        return items + self.turns(table, table.unseen)

    def fresh(self, table: AnyTable, missed: Sequence[AnyTable]) -> list[Item]:
        """As `since`, less the reader's own ordinary move once their turn has come round again."""
        items = self.since(table, missed)
        answered = table.view.turn == table.seat and len(items) > 1 and items[1].seat != table.seat
        known = answered and items[0].seat == table.seat and not items[0].weight
        return items[known:] or self.turns(table, table.turns[-1:])

    def last_news(self, table: AnyTable) -> str:
        """For a match's result. Whoever left the match is spared what followed."""
        assert table.seat is not None
        if table.match.seating[table.seat].resigned:
            return ""
        return in_full(self.fresh(table, queries.missed(table)), status.seat_names(table))

    def whole(self, table: AnyTable, missed: Sequence[AnyTable], names: Sequence[str]) -> list[str]:
        """A line for every turn of those rounds, seen or not."""
        items: list[Item] = []
        for ended in missed:
            items += [*self.turns(ended, ended.turns), *self.ending(ended)]
        return [item.forms(names)[0] for item in items + self.turns(table, table.turns)]

    def turns(self, table: AnyTable, turns: Sequence[tuple[Any, Cause]]) -> list[Item]:
        return [_marked(self.turn(table, turn, cause), table, cause) for turn, cause in turns]


def _marked(item: Item, table: AnyTable, cause: Cause) -> Item:
    """Only its own player is told that a turn was played for them."""
    marks = {Cause.LINED_UP: _("%s (lined up)"), Cause.ONLY_TURN: _("%s (automatically)")}
    if item.seat != table.seat:
        return item
    if cause not in marks:
        return item._replace(weight=Weight.OWN) if item.weight else item
    text, brief = marks[cause] % item.text, marks[cause] % item.brief
    return Item(item.seat, text, brief, Weight.OWN, "📌")


def abridged(items: Sequence[Item], most: int) -> list[Item]:
    """Too many lose their lightest, the oldest first, and say so."""
    if len(items) <= most:
        return list(items)
    lost = sorted(range(len(items)), key=lambda at: items[at].weight)[: len(items) - most + 1]
    more = ngettext("%d more move is in the details", "%d more moves are in the details", len(lost))
    note = Item(None, more % len(lost), more % len(lost))
    return [note, *(item for index, item in enumerate(items) if index not in lost)]


def in_full(items: Sequence[Item], names: Sequence[str]) -> str:
    return lines(*(item.forms(names)[0] for item in abridged(items, MOST_LINES)))


def parts(items: Sequence[Item], names: Sequence[str]) -> list[Part]:
    """For a caption, which always holds the latest. A larger table has no room for the rest."""
    told = [Part(Need.ALWAYS, *item.forms(names)) for item in items[-1:]]
    for item in reversed(items[:-1]):
        if item.sign in (ROUND_OVER, BACK_IN):
            told.insert(0, Part(Need.ROUND, *item.forms(names)))
        elif len(names) == 2:
            told.insert(0, Part(Need.NEWS, *item.forms(names)))
    return told
