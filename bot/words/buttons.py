"""The buttons of a turn: one kind shows a step, the other takes it."""

from django.utils.translation import gettext as _

from bot.ui.buttons import Action, Button, match_button
from bot.words.board import Table
from bot.words.packing import pack
from games.words import Step


def show(table: Table, text: str, step: Step | str) -> Button:
    packed = step if isinstance(step, str) else pack(step)
    return match_button(text, Action.DRAFT, table.match, table.match.step_count, packed)


def take(table: Table, text: str, step: Step) -> Button:
    return match_button(text, Action.MOVE, table.match, table.match.step_count, pack(step))


def back(table: Table) -> Button:
    return show(table, _("‹ Back"), "")
