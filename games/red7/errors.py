"""Why a step is illegal."""

from enum import Enum

from games.core.errors import GameError


class Reason(Enum):
    """Translate by the name; the value is plain English for a shell."""

    ROUND_OVER = "the round is over"
    NOT_IN_HAND = "that card is not in the mover's hand"
    ALREADY_PLAYED = "a card has already been played this turn"
    NOTHING_PLAYED = "a turn can only be ended after playing a card"
    PLAY_OWED = "the 5 requires another card to be played"
    TAKE_OWED = "the 1 requires a card to be taken"
    SHED_OWED = "the 7 requires a card to be shed"
    NO_SUCH_ACTION = "no action card allows that now"
    CANNOT_TAKE = "the 1 may not take that card"
    CANNOT_SHED = "the 7 may not shed that card"
    CANVAS_ONLY = "in this edition the 7 sheds only to the canvas"
    WOULD_NOT_LEAD = "the mover would not lead under that colour"
    MUST_LEAD = "a turn with this action card must end with the mover leading"
    ACTION_OWED = "nobody can resign while an action is owed"
    NOT_IN_MATCH = "that seat is not in the match"


class IllegalStep(GameError):
    def __init__(self, code: Reason) -> None:
        super().__init__(code.value)
        self.code = code
