"""A screen of a lesson or of the puzzle, from the notice that asks for it."""

from datetime import date

from bot.red7 import lessons, puzzle
from bot.ui.buttons import Action
from bot.ui.screen import Screen
from games.core.reading import Json
from games.players.models import Player


def screen(asked: Json, player: Player) -> Screen:
    which, doing, packed = asked["which"], asked["doing"], asked["packed"]
    if asked["action"] == Action.LESSON:
        return lessons.screen(int(which), doing, packed, player)
    return puzzle.screen(date.fromisoformat(which), doing, packed, player, counted=asked["counted"])
