"""A turn's buttons, each with a step in few bytes. Those already sent must go on being read."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from bot.ui.buttons import Action, Button, match_button
from bot.words.board import Table
from games.words import Direction, Square, Step, Suit, Word, parse_step

ALL_BIDS = "*"  # no step, but the screen with the whole ladder

_SUITS = list(Suit)
_WORD = re.compile(r"([A-Z][0-9]+)([>v])([A-Z]+)\.([0-9a-f]+)(\+?)")


def pack(step: Step) -> str:
    """A word whose suits are still to be chosen has none."""
    if not isinstance(step, Word):
        return str(step)
    # Two bits a suit, behind a 1 that keeps leading clubs from vanishing.
    suits = int("1" + "".join(str(_SUITS.index(suit)) for suit in step.suits), 4)
    arrow = ">" if step.direction is Direction.ACROSS else "v"
    return f"{step.square}{arrow}{step.letters}.{suits:x}{'+' * step.extends}"


def unpack(packed: str) -> Step:
    if not (found := _WORD.fullmatch(packed)):
        return parse_step(packed)
    square, arrow, letters, suits, extends = found.groups()
    direction = Direction.ACROSS if arrow == ">" else Direction.DOWN
    word = Word(Square.parse(square), direction, letters, (), bool(extends))
    pairs = re.findall("..", f"{int(suits, 16):b}"[1:])
    return replace(word, suits=tuple(_SUITS[int(pair, 2)] for pair in pairs))


def show(table: Table, text: str, step: Step | str) -> Button:
    packed = step if isinstance(step, str) else pack(step)
    return match_button(text, Action.DRAFT, table.match, table.match.step_count, packed)


def take(table: Table, text: str, step: Step) -> Button:
    return match_button(text, Action.MOVE, table.match, table.match.step_count, pack(step))


def back(table: Table) -> Button:
    return show(table, _("‹ Back"), "")
