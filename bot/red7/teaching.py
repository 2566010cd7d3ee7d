"""The tutorial, the puzzle, and the question “Why?”."""

import re
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers.visit import Visit, out_of_date
from bot.red7 import lessons
from bot.red7 import why as why_screen
from bot.red7.packing import unpack
from bot.screens import status
from bot.screens.screen import Screen, bold, lines
from games import red7
from games.matches import queries
from games.matches.models import Match
from games.players.puzzles import note_answer
from games.red7.computer import daily_puzzle
from games.refusal import Refusal

_puzzle = lru_cache(maxsize=4)(daily_puzzle)
# These buttons are not signed: they play nothing but a position that is open to everyone.
_SET_POSITION = re.compile(r"(\S+) (draft|move|why) ?(\*|(?:[pd][ROYGBIV][1-7]|[ex]){0,3})")


def why(visit: Visit, match: Match, round_number: str, until: str) -> None:
    table = queries.table(match, visit.player, int(round_number), int(until))
    heading = bold(_("Who leads under each rule")) + f" · {match} · " + _("round %s") % round_number
    visit.reply(Screen(lines(heading, why_screen.why(table.view, status.seat_names(table)))))


def why_by_link(visit: Visit, payload: str) -> None:
    """From the group's table, where an answer would be in everyone's way."""
    found = re.fullmatch(r"([0-9a-f]+)-([1-9][0-9]{0,3})-([0-9]{1,6})", payload)
    match = (
        Match.objects.filter(invitation=found[1]).exclude(begun_at=None).first() if found else None
    )
    if not found or not match:
        raise out_of_date()
    why(visit, match, found[2], found[3])


def _read(text: str) -> tuple[str, str, str]:
    if not (found := _SET_POSITION.fullmatch(text)):
        raise out_of_date()
    return found[1], found[2], found[3]


def _draft(match: red7.Match, packed: str, *, whole: bool) -> red7.Draft:
    try:
        draft = red7.Draft.of(red7.view(match, 0), unpack(packed))
        return draft.finished() if whole else draft
    except red7.IllegalStep:
        raise out_of_date() from None


def tutorial(visit: Visit) -> None:
    which, doing, packed = _read(visit.text) if visit.toast else ("0", "draft", "")
    if which not in map(str, range(len(lessons.lessons()))):
        raise out_of_date()
    index = int(which)
    draft = _draft(lessons.lessons()[index].match, packed, whole=doing != "draft")
    if doing == "draft":
        visit.show(lessons.lesson(index, draft, packed))
    else:
        visit.show(
            (lessons.lesson_played if doing == "move" else lessons.lesson_explained)(
                index, draft.steps
            )
        )


def puzzle(visit: Visit) -> None:
    today = timezone.now().date()
    which, doing, packed = (
        _read(visit.text) if visit.toast and visit.text else (str(today), "draft", "")
    )
    if which != str(today):
        raise Refusal(_("That puzzle's day is over. /puzzle has today's."))
    posed = _puzzle(today)
    draft = _draft(red7.Match.begin(posed.rules, posed.deal), packed, whole=doing != "draft")
    if doing == "draft":
        visit.show(lessons.puzzle(today, posed, draft, packed))
    else:
        counted = note_answer(visit.player, today, solved=draft.steps == posed.solution)
        visit.show(
            lessons.puzzle_answered(today, posed, draft.steps, visit.player, counted=counted)
        )
