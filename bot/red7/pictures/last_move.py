"""The line that tells the last move, with its cards drawn among the words."""

from itertools import groupby

from django.utils.translation import gettext as _

from bot.red7.pictures import cards, parts
from bot.ui.pictures import names
from bot.ui.pictures.inks import FAINT, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, NARROW, NORMAL, Line
from bot.ui.pictures.names import Name
from bot.ui.pictures.sheet import Sheet
from games.red7 import Card, Verb
from games.red7.history import Turn
from games.red7.web import wording

HEIGHT = 48
SPACE = 8
Deed = list[str | Card]


def draw(sheet: Sheet, turn: Turn, who: Name, top: int) -> None:
    middle, right = top + HEIGHT // 2, parts.WIDTH - parts.MARGIN
    who = who._replace(line=who.line._replace(size=min(who.line.size, parts.SMALL)))
    who = names.before_deeds(who)
    x = names.write(sheet, who, parts.MARGIN + 8, middle, parts.SMALL, TEXT, on=TABLE) + SPACE
    for piece in _fitted(_deeds(turn), right - x):
        if isinstance(piece, Card):
            sheet.paste(cards.chip(piece), x, middle - cards.CHIP_HEIGHT // 2)
        else:
            sheet.write(piece, x, middle, FAINT, on=TABLE)
        x += _width(piece)


def _deeds(turn: Turn) -> list[Deed]:
    deeds: list[Deed] = []
    for _verb, run in groupby(turn.steps, key=lambda step: step.verb):
        steps = list(run)
        if moved := [step.card for step in steps if step.card]:
            before, _card, after = wording.deed(steps[0], str).partition(str(moved[0]))
            deeds.append([before.strip(), *moved, after.strip()])
    if turn.steps[-1].verb is Verb.RESIGN:
        deeds.append([wording.deed(turn.steps[-1], str)])
    elif turn.out:
        deeds.append([_("went out")])
    return deeds or [[wording.deed(turn.steps[-1], str)]]


def _fitted(deeds: list[Deed], room: int) -> list[Line | Card]:
    """The words get smaller; then the turn loses its first deeds, and at last its first cards."""
    pieces = [piece for deed in deeds for piece in ["·", *deed] if piece][1:]
    for size, stretch in (parts.SMALL, NORMAL), (parts.SMALL, NARROW), (24, NARROW):
        line = [Line(one, size, MEDIUM, stretch) if isinstance(one, str) else one for one in pieces]
        if sum(map(_width, line)) <= room:
            return line
    if len(deeds) == 1:
        lost = [piece for piece in line if isinstance(piece, Card)]
        while lost and sum(map(_width, line)) > room:
            line.remove(lost.pop(0))
        return line
    return _fitted(deeds[1:], room)


def _width(piece: Line | Card) -> int:
    return SPACE + (cards.CHIP_WIDTH if isinstance(piece, Card) else piece.width)
