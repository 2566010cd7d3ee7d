"""Every command and button, and the handler that it goes to."""

from collections.abc import Callable
from functools import partial

from bot.handlers import (
    challenges,
    gathering,
    leagues,
    lobby,
    matches,
    personal,
    practice,
    settings,
    sitting,
    talk,
    teaching,
    turns,
    typed,
)
from bot.handlers.choosing import close_question
from bot.handlers.leagues import desk
from bot.handlers.request import ChatRequest
from bot.ui.buttons import Action
from games.matches.models import Match

Handler = Callable[[ChatRequest], None]

TURN_COMMANDS: dict[str, Handler] = {
    verb: partial(typed.turn_command, verb=verb) for verb in typed.VERBS
}
PRIVATE_COMMANDS: dict[str, Handler] = {
    **TURN_COMMANDS,
    "games": matches.games_command,
    "hand": sitting.hand_command,
    "resign": matches.resign_command,
    "practice": practice.practice,
    "tutorial": teaching.tutorial,
    "puzzle": teaching.puzzle,
    "hint": practice.hint_command,
    "admin": leagues.admin,
    "vacation": settings.vacation,
    "challenges": challenges.challenges_command,
    "now": gathering.now_command,
    "mute": talk.mute,
    "mydata": personal.my_data,
    "forgetme": personal.forget_command,
}
COMMANDS: dict[str, Handler] = {
    **PRIVATE_COMMANDS,
    "start": personal.start,
    "help": personal.help_command,
    "settings": settings.settings_command,
    "language": settings.language_command,
    "rules": matches.rules_command,
    "new": lobby.new,
    "join": lobby.join_command,
    "leave": lobby.leave_command,
    "begin": lobby.begin_command,
    "addbot": lobby.add_computer_command,
    "review": practice.review_command,
    "rematch": lobby.rematch_command,
    "table": matches.table_command,
    "cancel": matches.cancel_command,
    "pause": matches.pause_command,
    "resume": matches.resume_command,
    "nudge": matches.nudge_command,
    "league": leagues.league_command,
    "standings": partial(leagues.league_command, verb="standings"),
    "fixtures": partial(leagues.league_command, verb="fixtures"),
    "stats": leagues.stats,
}

# These get their arguments as the request's text, just as their commands do.
PLAIN_BUTTONS: dict[str, Handler] = {
    Action.NEW: lobby.new,
    Action.PAGE: personal.page,
    Action.SETTING: settings.settings_command,
    Action.VACATION: settings.vacation,
    Action.FORGET: personal.forget,
    Action.PRACTICE: practice.practice,
    Action.LESSON: teaching.tutorial,
    Action.PUZZLE: teaching.puzzle,
    Action.MUTE: talk.mute,
    Action.NEXT: sitting.next_in_line,
    Action.CHALLENGER: challenges.challenger,
    Action.LEAGUE: leagues.league_button,
    Action.ORGANISE: desk.button,
}


def _chosen(request: ChatRequest, match: Match, action: str, *arguments: str) -> None:
    close_question(request, match)
    MATCH_BUTTONS[action](request, match, *arguments)


# These get the request, the match, and the button's arguments.
MATCH_BUTTONS: dict[str, Callable[..., None]] = {
    Action.JOIN: lobby.join,
    Action.LEAVE: lobby.leave,
    Action.CHALLENGE: challenges.add,
    Action.TURN_DOWN: challenges.decline,
    Action.STOP: challenges.stop,
    Action.BEGIN: lobby.begin,
    Action.OPTIONS: lobby.options,
    Action.OPTION: lobby.option,
    Action.REMATCH: lobby.rematch,
    Action.DRAFT: turns.draft,
    Action.MOVE: turns.move,
    Action.PLAN: turns.plan,
    Action.LINE_UP: turns.line_up,
    Action.WITHDRAW: turns.withdraw,
    Action.TYPED: typed.chosen,
    Action.CHOSEN: _chosen,
    Action.HAND: sitting.hand,
    Action.SHOW: sitting.hand,
    Action.SKIP: sitting.skip,
    Action.DETAILS: sitting.details,
    Action.RESULT: sitting.result,
    Action.TABLE: matches.table,
    Action.RULES: matches.rules,
    Action.RESIGN: matches.resign,
    Action.RESIGN_NOW: matches.resign_now,
    Action.CANCEL: matches.cancel,
    Action.CANCEL_TABLE: matches.cancel_table,
    Action.CANCEL_NOW: matches.cancel_now,
    Action.PAUSE: matches.pause,
    Action.RESUME: matches.resume,
    Action.AGREE: matches.agree,
    Action.DECLINE: matches.decline,
    Action.NUDGE: matches.nudge,
    Action.SAY: talk.say,
    Action.SEND: talk.send,
    Action.NOW: gathering.call,
    Action.HERE: gathering.here,
    Action.COMING: gathering.coming,
    Action.CLAIM: matches.claim,
    Action.ADD_COMPUTER: lobby.add_computer,
    Action.NO_COMPUTERS: lobby.no_computers,
    Action.WHY: sitting.why,
    Action.HINT: practice.hint,
    Action.REVIEW: practice.review,
}
POSTING_BUTTONS = {
    *(Action.PAGE, Action.SETTING, Action.LEAGUE, Action.RULES),
    *(Action.CANCEL, Action.CANCEL_NOW, Action.CHOSEN),
}
# Only a hand carries these, so a message that has one and is not the live one is outdated.
HAND_BUTTONS = {
    *(Action.DRAFT, Action.MOVE, Action.PLAN, Action.LINE_UP, Action.WITHDRAW),
    *(Action.SHOW, Action.SKIP, Action.DETAILS, Action.HINT),
    *(Action.SAY, Action.NOW, Action.HERE),  # "I'm here" also makes a call give way to the hand
}
PRIVATE_BUTTONS = {
    *HAND_BUTTONS,
    *(Action.TYPED, Action.NEXT, Action.RESULT),
    *(Action.RESIGN, Action.RESIGN_NOW, Action.AGREE, Action.DECLINE),
    *(Action.CHALLENGE, Action.STOP, Action.CHALLENGER),
    *(Action.VACATION, Action.FORGET, Action.ORGANISE),
    *(Action.SEND, Action.MUTE, Action.COMING),
    *(Action.PRACTICE, Action.LESSON, Action.PUZZLE, Action.WHY),
}

# By command or button: what even a flood does not shut out, and what even a ban does not.
MOVES = {*TURN_COMMANDS, Action.DRAFT, Action.MOVE, Action.TYPED, Action.SKIP}
ALLOWED_WHEN_BANNED = {"mydata", "forgetme", Action.FORGET}
_FOR_ANYONE = {"help", "rules", "table", "standings", "fixtures", "settings", "language"}


def needs_identity(command: str, text: str) -> bool:
    """Whether a command is refused to someone who posts as the group or as a channel."""
    if command == "league":
        return text.lower() not in ("", "show", "standings", "fixtures")
    if command == "start":
        return text == "new"
    return command not in _FOR_ANYONE
