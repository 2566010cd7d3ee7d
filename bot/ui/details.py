"""Pages of details, which take the place of a hand or a result and lead back to it."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from bot.ui import phrases
from bot.ui.buttons import Action, Button, match_button
from bot.ui.caption import words
from bot.ui.screen import bold, lines
from games.matches.models import Match
from games.matches.queries import AnyTable

MOVES = "moves"
# Of a page of moves: well inside a caption's length, and a phone's height.
WORDS_A_PAGE, LENGTH_OF_A_PAGE = 70, 750


def link(label: str, match: Match, page: str) -> Button:
    return match_button(label, Action.DETAILS, match, page)


def tabs(match: Match, pages: Mapping[str, str], shown: str) -> list[Button]:
    """To the other pages, given by name with their labels, and back to the hand."""
    others = [link(label, match, page) for page, label in pages.items() if page != shown]
    return [match_button(_("‹ Back"), Action.SHOW, match), *others]


def heading(table: AnyTable, title: str, stage: str | None) -> str:
    match = table.match
    name = str(match) if table.seat is None else phrases.title(match)
    return " · ".join(filter(None, [bold(title), name, stage]))


def moves(match: Match, told: Sequence[str], page: str) -> tuple[str, list[Button]]:
    """The latest of the lines, or the earlier ones that a page such as "moves-2" names."""
    pages = [""]
    for line in reversed(told):
        longer = lines(line, pages[-1])
        if pages[-1] and (words(longer) > WORDS_A_PAGE or len(longer) > LENGTH_OF_A_PAGE):
            pages.append(line)
        else:
            pages[-1] = longer
    asked = page.partition("-")[2]
    at = min(int(asked) if asked.isdecimal() else 0, len(pages) - 1)
    earlier = [link(_("↑ Earlier"), match, f"{MOVES}-{at + 1}")] if at + 1 < len(pages) else []
    later = [link(_("↓ Later"), match, f"{MOVES}-{at - 1}")] if at else []
    return pages[at] or _("Nobody has moved yet."), [*earlier, *later]
