"""What has happened in a match since its reader last saw it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui import status
from bot.ui.caption import Need, Part
from bot.ui.screen import lines
from games.core.game import Cause
from games.matches import queries
from games.matches.queries import AnyTable

MOST_LINES = 24  # beside a table, in a message of 4,096 characters


class Item(NamedTuple):
    """One line of news. Its texts name nobody, since a picture writes names in its own way."""

    seat: int | None  # who did it
    text: str
    brief: str
    weighty: bool = False  # more than an ordinary move
    sign: str = ""

    def forms(self, names: Sequence[str]) -> tuple[str, str]:
        who = "" if self.seat is None else f"{names[self.seat]}: "
        lead = f"{self.sign} {who}".lstrip()
        return f"{lead}{self.text}.", f"{lead}{self.brief}."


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
        """As `since`, less an ordinary move of the reader's own that others have answered."""
        items = self.since(table, missed)
        answered = len(items) > 1 and items[1].seat != table.seat
        known = answered and items[0].seat == table.seat and not items[0].weighty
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
    marks = {Cause.LINED_UP: _("%s (lined up)")}
    if item.seat != table.seat or cause not in marks:
        return item
    text, brief = marks[cause] % item.text, marks[cause] % item.brief
    return Item(item.seat, text, brief, weighty=True, sign="📌")


def abridged(items: Sequence[Item], most: int) -> list[Item]:
    """Too many lose their oldest ordinary moves first, and say so. The latest always stays."""
    if len(items) <= most:
        return list(items)
    older = sorted(range(len(items) - 1), key=lambda index: items[index].weighty)
    lost = older[: len(items) - most + 1]
    more = ngettext("%d more move is in the details", "%d more moves are in the details", len(lost))
    note = Item(None, more % len(lost), more % len(lost))
    return [note, *(item for index, item in enumerate(items) if index not in lost)]


def in_full(items: Sequence[Item], names: Sequence[str]) -> str:
    return lines(*(item.forms(names)[0] for item in abridged(items, MOST_LINES)))


def parts(items: Sequence[Item], names: Sequence[str]) -> list[Part]:
    """For a caption, which always holds the latest."""
    needs = [Need.NEWS] * (len(items) - 1) + [Need.ALWAYS]
    return [Part(need, *item.forms(names)) for need, item in zip(needs, items, strict=False)]
