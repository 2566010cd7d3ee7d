"""The end of a match in any game: who won, the rounds, the best of them and the running score."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.ui.pictures import masthead, names, shapes
from bot.ui.pictures.inks import DARK, FAINT, GOLD, LINE, PANEL, RAINBOW, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, NORMAL, Line, fit
from bot.ui.pictures.masthead import END, INNER, LEFT, MARGIN, SMALL, WIDTH
from bot.ui.pictures.sheet import CENTRE, RIGHT, Sheet

ROOM, MIDDLE = END - LEFT, WIDTH // 2
CROWN, WINNER, VERDICT = 84, 70, 58
NUMBERS, NAME, LANE, PADDING = 36, 54, 44, 10
BEST, EXHIBIT = 168, 96
WIDEST_ROUND, NARROWEST_FIGURE = 222, 30

# Each piece with its distance from the crown, its height and its size.
_CONFETTI = (
    (shapes.STAR, "yellow", 78, 34, 30),
    (shapes.DIAMOND, "red", 130, 60, 26),
    (shapes.SQUARE, "blue", 176, 24, 18),
    (shapes.TRIANGLE, "green", 222, 56, 22),
    (shapes.CIRCLE, "orange", 266, 26, 16),
    (shapes.CROSS, "violet", 304, 58, 18),
)


@dataclass(frozen=True, slots=True)
class Side:
    seats: tuple[int, ...]
    score: str
    won: bool
    note: str  # how it left the match, if it did


@dataclass(frozen=True, slots=True)
class Won:
    """A round."""

    seats: tuple[int, ...]
    points: int
    ground: str = GOLD
    ink: str = DARK
    sign: shapes.Outline | None = None


@dataclass(frozen=True, slots=True)
class Best:
    title: str
    detail: str
    points: int
    seats: tuple[int, ...]
    exhibit: Callable[[Sheet, tuple[int, int, int, int]], None]  # draws on PANEL, in that area


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    venue: str
    names: tuple[str, ...]  # by seat, not escaped
    verdict: str  # follows the winners' names
    sides: tuple[Side, ...]  # in order of place
    rounds: tuple[Won, ...]
    best: Best | None
    tally_title: str = ""
    tally: tuple[tuple[int, int], ...] = ()  # seats with their wins


def draw(card: Card) -> bytes:
    """A PNG in the active language. Any thread may call this."""
    parts = [_winners(card), _scores(card), _best(card), _tally(card)]
    drawn = [part for part in parts if part]
    top = masthead.HEIGHT
    sheet = Sheet(WIDTH, top + sum(part.image.height + MARGIN for part in drawn), TABLE)
    masthead.draw(sheet, card.title, card.venue)
    for part in drawn:
        sheet.paste(part, 0, top)
        top += part.image.height + MARGIN
    return sheet.png()


def _named(card: Card, seats: tuple[int, ...], size: int, room: int) -> list[names.Name]:
    """Their names, to stand in one line."""
    share, icon = (room - size * 5 // 4 * (len(seats) - 1)) // len(seats), names.icon_room(size)
    fitted = names.fitted(card.names, size, share, icon)
    whole = [fitted[seat] for seat in seats if fitted[seat].line.stretch == NORMAL]
    if len(whole) == 1 and len(seats) == 2:
        # A long name takes the room that its partner's leaves.
        taken = whole[0].line.width + icon * whole[0].computer
        fitted = names.fitted(card.names, size, 2 * share - taken, icon)
    return [fitted[seat] for seat in seats]


def _write(
    sheet: Sheet, who: list[names.Name], x: int, middle: int, size: int, ink: str, on: str
) -> int:
    """Returns where the names end."""
    for at, name in enumerate(who):
        if at:
            sheet.write(
                Line("&", size, MEDIUM), x + size * 5 // 8, middle, ink, on=on, align=CENTRE
            )
            x += size * 5 // 4
        x = names.write(sheet, name, x, middle, size, ink, on=on)
    return x


def _centred(sheet: Sheet, name: names.Name, x: int, middle: int, size: int, ink: str) -> None:
    width = name.line.width + names.icon_room(size) * name.computer
    names.write(sheet, name, x - width // 2, middle, size, ink, on=TABLE)


def crown(sheet: Sheet, top: int) -> None:
    sheet.shape(shapes.CROWN, MIDDLE - 40, top + CROWN // 2 - 2, 80, GOLD, on=TABLE)
    for outline, colour, away, middle, side in _CONFETTI:
        for x, y in (MIDDLE - away, middle), (MIDDLE + away, CROWN - middle):
            sheet.shape(outline, x - side // 2, top + y, side, RAINBOW[colour], on=TABLE)


def _winners(card: Card) -> Sheet | None:
    seats = tuple(seat for side in card.sides if side.won for seat in side.seats)
    if not seats:
        return None
    size, step = (72, WINNER) if len(seats) == 1 else (52, 60)
    sheet = Sheet(WIDTH, CROWN + step * len(seats) + VERDICT, TABLE)
    crown(sheet, 0)
    for at, seat in enumerate(seats):
        (name,) = _named(card, (seat,), size, ROOM)
        _centred(sheet, name, MIDDLE, CROWN + at * step + step // 2, size, GOLD)
    verdict, middle = fit(Line(card.verdict, 34, MEDIUM), ROOM), sheet.image.height - 26
    sheet.write(verdict, MIDDLE, middle, TEXT, on=TABLE, align=CENTRE)
    return sheet


def _scores(card: Card) -> Sheet:
    """A row for each side. The rounds run along under its name, with its own lit."""
    lanes = bool(card.rounds)
    top, row = PADDING + NUMBERS * lanes, NAME + (LANE + 4) * lanes
    height = top + row * len(card.sides) + PADDING + 4 * lanes
    sheet = Sheet(WIDTH, height, TABLE)
    sheet.box(MARGIN, 0, INNER, height, 18, PANEL, on=TABLE)
    for side in card.sides:
        middle, ink = top + NAME // 2 - NUMBERS * lanes, GOLD if side.won else TEXT
        score, note = Line(side.score, 46), fit(Line(side.note, SMALL, MEDIUM), 190)
        who = _named(card, side.seats, 36, ROOM - score.width - note.width - 36)
        x = _write(sheet, who, LEFT, middle, 36, ink, PANEL)
        sheet.write(note, x + 16, middle + 2, FAINT, on=PANEL)
        sheet.write(score, END, middle, ink, on=PANEL, align=RIGHT)
        if lanes:
            _lane(sheet, card, side, middle + NAME // 2)
        top += row
    if lanes:
        _numbers(sheet, card, height - PADDING - NUMBERS // 2)
    return sheet


def _cells(card: Card) -> list[tuple[int, int]]:
    """Where each round starts, and its width."""
    count = len(card.rounds)
    gap = 6 if count <= 12 else 2 if count <= ROOM // 6 else 0
    room = min(ROOM + gap, count * WIDEST_ROUND)
    edges = [LEFT + room * at // count for at in range(count + 1)]
    return [(edges[at], max(edges[at + 1] - edges[at] - gap, 2)) for at in range(count)]


def _lane(sheet: Sheet, card: Card, side: Side, top: int) -> None:
    middle = top + LANE // 2
    for won, (x, width) in zip(card.rounds, _cells(card), strict=True):
        theirs, radius = set(won.seats) & set(side.seats), max(1, min(8, width // 4))
        sheet.box(x, top, width, LANE, radius, won.ground if theirs else TABLE, on=PANEL)
        if not theirs or width < NARROWEST_FIGURE:
            continue
        if won.sign and width >= 70:
            sheet.shape(won.sign, x + width // 2 - 30, middle, 22, won.ink, on=won.ground)
            x, width = x + 26, width - 26
        points = fit(Line(str(won.points), 30), width - 2)
        sheet.write(points, x + width // 2, middle, won.ink, on=won.ground, align=CENTRE)


def _numbers(sheet: Sheet, card: Card, middle: int) -> None:
    every = 1 if len(card.rounds) <= 12 else 5 * (len(card.rounds) // 50 + 1)
    for number, (x, width) in enumerate(_cells(card), 1):
        if number % every == 0 or number == 1:
            line = Line(str(number), 24, MEDIUM)
            sheet.write(line, x + width // 2, middle, FAINT, on=PANEL, align=CENTRE)


def _best(card: Card) -> Sheet | None:
    if (best := card.best) is None:
        return None
    sheet = Sheet(WIDTH, BEST, TABLE)
    sheet.box(MARGIN, 0, INNER, BEST, 18, PANEL, on=TABLE)
    detail = fit(Line(best.detail, SMALL, MEDIUM), ROOM // 2 + 30)
    title = fit(Line(best.title, SMALL), ROOM - detail.width - 20)
    sheet.write(title, LEFT, 30, TEXT, on=PANEL)
    sheet.write(detail, END, 30, FAINT, on=PANEL, align=RIGHT)
    aside = 90 + 80 * len(best.seats) if best.points else 0
    best.exhibit(sheet, (LEFT, 58, ROOM - aside, EXHIBIT))
    if best.points:
        sheet.write(Line(f"+{best.points}", 56), END, 88, GOLD, on=PANEL, align=RIGHT)
        who = _named(card, best.seats, SMALL, aside - 10)
        width = _write(Sheet(1, 1, PANEL), who, 0, 0, SMALL, TEXT, PANEL)
        _write(sheet, who, END - width, 138, SMALL, TEXT, PANEL)
    return sheet


def _tally(card: Card) -> Sheet | None:
    if not card.tally:
        return None
    sheet, width = Sheet(WIDTH, 136, TABLE), ROOM // len(card.tally)
    title = fit(Line(card.tally_title, SMALL, MEDIUM), ROOM)
    sheet.write(title, MIDDLE, 20, FAINT, on=TABLE, align=CENTRE)
    wins = [count for _seat, count in card.tally]
    for at, (seat, count) in enumerate(card.tally):
        x, ink = LEFT + at * width, GOLD if count == max(wins) > min(wins) else TEXT
        if at:
            sheet.box(x - 1, 54, 2, 74, 1, LINE, on=TABLE)
        sheet.write(Line(str(count), 52), x + width // 2, 74, ink, on=TABLE, align=CENTRE)
        (name,) = _named(card, (seat,), SMALL, width - 16)
        _centred(sheet, name, x + width // 2, 116, SMALL, ink)
    return sheet
