"""The kinds of notice. Their values are stored, so they never change."""

from enum import StrEnum


class Kind(StrEnum):
    # Drawn from the state of things when they are sent, so that several become one.
    HAND = "hand"
    TABLE = "table"
    REMINDER = "reminder"
    MY_DATA = "my-data"
    REVIEW = "review"
    LEAGUE_CARD = "league-card"

    # Each tells of one event.
    RESULT = "result"
    OUT = "out"
    CALLED_OFF = "called-off"
    PROPOSAL = "proposal"
    DECLINED = "declined"
    PAUSED = "paused"
    RESUMED = "resumed"
    OVERDUE = "overdue"
    NUDGE = "nudge"
    REMATCH = "rematch"
    PLAYER_LOST = "player-lost"
    GROUP_LOST = "group-lost"
    LEFT_GROUP = "left-group"
    BANNED = "banned"
    BAN_LIFTED = "ban-lifted"
    RENAMED = "renamed"
    MERGED = "merged"
    LEAGUE_ACT = "league-act"
    DIGEST = "digest"

    # Written by the chat for itself.
    REPLY = "reply"
    TIDY = "tidy"
    MENU = "menu"

    @property
    def merges(self) -> bool:
        drawn = Kind.HAND, Kind.TABLE, Kind.REMINDER, Kind.MY_DATA, Kind.REVIEW, Kind.LEAGUE_CARD
        return self in drawn
