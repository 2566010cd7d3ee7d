"""A player's streak of daily puzzles."""

from datetime import date, timedelta

from games.players.models import Player
from games.players.services import change


def note_answer(player: Player, day: date, *, solved: bool) -> bool:
    """Gives whether it counted: only the first answer of a day does."""
    if player.puzzle_day == day:
        return False
    unbroken = player.puzzle_streak if player.puzzle_day == day - timedelta(days=1) else 0
    change(player, puzzle_day=day, puzzle_streak=unbroken + 1 if solved else 0)
    return True
