"""What the rules refuse."""

from enum import Enum

from games.core.errors import GameError


class Reason(Enum):
    """Why a step is illegal. Translate by the name; the value is plain English for a shell.

    A comment says what the error's detail holds, where it has one.
    """

    ROUND_OVER = "the deal is over"
    NOT_IN_MATCH = "that seat is not in the match"
    NOT_YOUR_TURN = "it is another player's turn"
    STILL_BIDDING = "the auction is not over"
    BIDDING_OVER = "the auction is over"
    BID_TOO_LOW = "a bid must be above the last one"  # the last bid
    CANNOT_DOUBLE = "only an opponent's bid can be doubled, and only once"
    NOT_LETTERS = "a word is made of letters alone"
    TOO_SHORT = "a word has at least two letters"
    OFF_BOARD = "the word does not fit on the board"
    CLASH = "another letter is already on that square"  # the square
    RUN_LONGER = "the word runs into tiles before or after it"  # the whole run
    NO_NEW_TILE = "the word adds no tile to the board"
    OFF_CENTRE = "the first word must cover the centre"  # the centre
    FIRST_TOO_LONG = "the first word has at most nine letters"
    NOT_TOUCHING = "the word must touch a tile on the board"
    SUITS_MISCOUNTED = "there must be one suit for each new tile"
    NOT_ON_RACK = "the rack lacks tiles"  # the missing letters, or tiles if suits were given
    MIXED_COLOURS = "this turn's tiles must be all black or all red"
    UNKNOWN_WORD = "the word is not in the dictionary"  # the word
    BAD_CROSSING = "a crossing word is not in the dictionary"  # the crossing word
    NOTHING_TO_EXTEND = "the word lengthens none that is on the board"


class IllegalStep(GameError):
    def __init__(self, code: Reason, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.code.value}: {self.detail}" if self.detail else self.code.value
