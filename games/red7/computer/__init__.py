"""The computer players, the review of a turn, and the daily puzzle with its solver."""

from games.core.game import Level
from games.red7.computer.levels import choose
from games.red7.computer.puzzle import Puzzle, daily_puzzle
from games.red7.computer.review import Advice, better_turn
from games.red7.computer.solver import best_turn, solve

__all__ = [
    "Advice",
    "Level",
    "Puzzle",
    "best_turn",
    "better_turn",
    "choose",
    "daily_puzzle",
    "solve",
]
