"""The tutorial and the puzzle."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers.request import ChatRequest, out_of_date
from bot.models import Sitting
from bot.red7 import lessons, typed
from bot.red7.packing import pack, unpack
from bot.ui.buttons import Action, Button, button
from games import red7
from games.common.refusal import Refusal
from games.players.preferences import note_answer
from games.players.services import change
from games.red7 import Outlook
from games.red7.computer import daily_puzzle

EXERCISE_LASTS = timedelta(days=1)  # for a typed turn; its buttons go on working

_puzzle = lru_cache(maxsize=4)(daily_puzzle)
# These buttons are not signed: they play nothing but a position that is open to everyone.
_SET_POSITION = re.compile(r"(\S+) (draft|move|why) ?(\*|(?:[pd][ROYGBIV][1-7]|[ex]){0,3})")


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


class Exercise(NamedTuple):
    """A lesson or a day's puzzle."""

    action: Action
    which: str

    def __str__(self) -> str:
        return f"{self.action}:{self.which}"

    @property
    def match(self) -> red7.Match:
        if self.action is Action.LESSON:
            return lessons.lessons()[int(self.which)].match
        posed = _puzzle(date.fromisoformat(self.which))
        return red7.Match.begin(posed.rules, posed.deal)


def tutorial(request: ChatRequest) -> None:
    _lesson(request, *(_read(request.text) if request.toast else ("0", "draft", "")))


def _lesson(request: ChatRequest, which: str, doing: str, packed: str) -> None:
    if which not in map(str, range(len(lessons.lessons()))):
        raise out_of_date()
    index, exercise = int(which), Exercise(Action.LESSON, which)
    draft = _draft(exercise.match, packed, whole=doing != "draft")
    _note(request, exercise if doing == "draft" or draft.outlook is not Outlook.SAFE else None)
    if doing == "draft":
        request.show(lessons.lesson(index, draft, packed))
    elif doing == "move":
        request.show(lessons.lesson_played(index, draft.steps))
    else:
        request.show(lessons.lesson_explained(index, draft.steps))


def puzzle(request: ChatRequest) -> None:
    opening = str(timezone.now().date()), "draft", ""
    _pose(request, *(_read(request.text) if request.toast and request.text else opening))


def _pose(request: ChatRequest, which: str, doing: str, packed: str) -> None:
    today = timezone.now().date()
    if which != str(today):
        raise Refusal(_("That puzzle's day is over. /puzzle has today's."))
    posed, exercise = _puzzle(today), Exercise(Action.PUZZLE, which)
    draft = _draft(exercise.match, packed, whole=doing != "draft")
    _note(request, exercise if doing == "draft" else None)
    if doing == "draft":
        request.show(lessons.puzzle(today, posed, draft, packed))
    elif not request.repeats(str(exercise), packed):
        counted = note_answer(request.player, today, solved=draft.steps == posed.solution)
        request.show(
            lessons.puzzle_answered(today, posed, draft.steps, request.player, counted=counted)
        )


def _note(request: ChatRequest, unanswered: Exercise | None) -> None:
    change(request.player, exercise=str(unanswered or ""), exercise_at=request.update.received_at)


def in_front(request: ChatRequest, verb: str) -> Exercise | None:
    """The exercise that awaits this person's turn, unless a hand has been posted below it."""
    shown, at = request.player.exercise, request.player.exercise_at
    if not (shown and at and verb in typed.VERBS):
        return None
    hands = Sitting.objects.filter(chat=request.chat, posted_at__gt=at).exclude(message_id=None)
    if request.update.received_at - at > EXERCISE_LASTS or hands.exists():
        _note(request, None)  # so that their later turns need not look again
        return None
    action, which = shown.split(":")
    return Exercise(Action(action), which)


def play_typed(request: ChatRequest, exercise: Exercise, verb: str) -> None:
    show = _lesson if exercise.action is Action.LESSON else _pose
    doing, packed = _typed(exercise, f"{verb} {request.text}")
    show(request, exercise.which, "draft" if request.guessed else doing, packed)


def offer(exercise: Exercise, text: str) -> Button | None:
    """A button that plays the typed turn there, if it can be played there."""
    label = _("The lesson") if exercise.action is Action.LESSON else _("The puzzle")
    try:
        return button(label, exercise.action, exercise.which, *_typed(exercise, text))
    except Refusal:
        return None


def _typed(exercise: Exercise, text: str) -> tuple[str, str]:
    turn = typed.whole(red7.view(exercise.match, 0), typed.read_turn(text))
    return "move" if turn.outlook is Outlook.SAFE else "draft", pack(turn.steps)
