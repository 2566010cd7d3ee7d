"""The tutorial and the puzzle."""

import re
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers.request import ChatRequest, out_of_date
from bot.models import Sitting
from bot.red7 import lessons, typed
from bot.red7 import puzzle as puzzles
from bot.red7.exercise import ANSWER, DRAFT, MOVE, WHY, Exercise, Stage
from bot.red7.packing import pack
from bot.screens import welcome
from bot.ui.buttons import Action, Button
from games import red7
from games.catalogue import GAMES
from games.common.refusal import Refusal
from games.core.game import AnyGame
from games.matches import queries
from games.notices.models import Kind
from games.notices.services import tell
from games.players.preferences import note_answer
from games.players.services import change
from games.red7 import Outlook

EXERCISE_LASTS = timedelta(days=1)  # for a typed turn; its buttons go on working

# These buttons are not signed: they play nothing but a position that is open to everyone.
_SET_POSITION = re.compile(r"(\S+) (draft|move|why|answer) ?(\*|(?:[ptd][ROYGBIV][1-7]|[ex]){0,3})")


def offer_tutorial(request: ChatRequest, game: AnyGame) -> None:
    """Call it before seating them, so that it stands above a first hand. A refusal undoes it."""
    player = request.player
    if game is GAMES["red7"] and not player.knows_of_tutorial and not queries.last_step(player):
        change(player, knows_of_tutorial=True)
        request.reply(welcome.newcomer())


def tutorial(request: ChatRequest) -> None:
    change(request.player, knows_of_tutorial=True)
    _answer(request, Action.LESSON, "0")


def puzzle(request: ChatRequest) -> None:
    _answer(request, Action.PUZZLE, str(timezone.now().date()))


def shared_puzzle(request: ChatRequest, day: str) -> None:
    if day not in _open_days():
        request.say(_("That puzzle is no longer open. Here is today's."))
        day = str(timezone.now().date())
    _show(request, Exercise(Action.PUZZLE, day), DRAFT, "")


def _answer(request: ChatRequest, action: Action, first: str) -> None:
    """A command or a bare button opens the `first` in a new message; other buttons edit theirs."""
    if not (request.toast and request.text):
        _show(request, Exercise(action, first), DRAFT, "")
    elif found := _SET_POSITION.fullmatch(request.text):
        _show(request, Exercise(action, found[1]), found[2], found[3], edit=request.message_id)
    else:
        raise out_of_date()


def _open_days() -> list[str]:
    today = timezone.now().date()
    return [str(today - timedelta(days=age)) for age in range(puzzles.OPEN_FOR_DAYS + 1)]


def _stage(exercise: Exercise) -> Stage:
    if exercise.action is Action.PUZZLE:
        if exercise.which not in _open_days():
            raise Refusal(_("That puzzle's day is over. /puzzle has today's."))
        return puzzles.stage(date.fromisoformat(exercise.which))
    if exercise.which not in map(str, range(len(lessons.lessons()))):
        raise out_of_date()
    return lessons.stage(int(exercise.which))


def _show(
    request: ChatRequest, exercise: Exercise, doing: str, packed: str, edit: int | None = None
) -> None:
    try:
        draft = _stage(exercise).draft(packed)
        if doing == MOVE or (doing == WHY and packed):
            draft = draft.finished()
            packed = pack(draft.steps)
    except red7.IllegalStep:
        raise out_of_date() from None
    if request.repeats(str(exercise), doing, packed, request.message_id):
        return
    done = counted = False
    if exercise.action is Action.LESSON:
        if doing == ANSWER:
            raise out_of_date()
        done = doing != DRAFT and draft.closed and draft.outlook is Outlook.SAFE
    elif doing in (MOVE, ANSWER):
        day = date.fromisoformat(exercise.which)
        solved = doing == MOVE and draft.steps == puzzles.of_day(day).solution
        done = solved or doing == ANSWER
        counted = day == timezone.now().date() and note_answer(request.player, day, solved=solved)
    _note(request, None if done else exercise)
    shown = {**exercise._asdict(), "doing": doing, "packed": packed, "counted": counted}
    tell(request.chat, Kind.EXERCISE, edit=edit, photo=request.on_photo, **shown)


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
    doing, packed = _typed(exercise, f"{verb} {request.text}")
    _show(request, exercise, DRAFT if request.guessed else doing, packed)


def offer(exercise: Exercise, text: str) -> Button | None:
    """A button that plays the typed turn there, if it can be played there."""
    label = _("The lesson") if exercise.action is Action.LESSON else _("The puzzle")
    try:
        return exercise.button(label, *_typed(exercise, text))
    except Refusal:
        return None


def _typed(exercise: Exercise, text: str) -> tuple[str, str]:
    turn = typed.whole(red7.view(_stage(exercise).match, 0), typed.read_turn(text))
    return MOVE if turn.outlook is Outlook.SAFE else DRAFT, pack(turn.steps)
