"""What the others add to a hand or a result: their talk, who is here, and the button to both."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image

from bot.screens import gathering, talk
from bot.ui import details
from bot.ui.buttons import Action, Button, match_button
from bot.ui.caption import WORDS_A_PLAYER, words
from bot.ui.illustrated import LONGEST_CAPTION, visible
from bot.ui.screen import Rows, Screen, bold, lines, paragraphs
from games.matches.gathering import here
from games.matches.models import Match
from games.players.models import Player
from games.talk import queries
from games.talk.models import Phrase, Remark

PAGE = "table"
MOST_WORDS = 35
# In pixels, on a phone that is 390 wide.
IN_SIGHT, WIDTH, MARGINS, ROW, LINE = 700, 340, 15, 41, 20.5
LETTERS_A_LINE = 34
LINES_OF_TALK = 7

_IN_PLAY = Phrase.LUCK, Phrase.NICE, Phrase.OUCH
_AFTERWARDS = Phrase.GAME, Phrase.THANKS, Phrase.AGAIN


def on_hand(
    screen: Screen, match: Match, player: Player, unseen: Sequence[Remark]
) -> tuple[Screen, Sequence[Remark]]:
    """Also gives the remarks that found room. The button counts those that did not."""
    others = queries.company(match, player)
    if not (others or unseen):
        return screen, []
    room, presence = LINES_OF_TALK, gathering.presence(match, player) if others else ""
    beside = presence.splitlines()
    if player.pictures and screen.picture and (presence or unseen):
        if match.mover_id == player.pk:
            screen = replace(screen, picture=cache(screen.picture))
            room = min(room, _lines_left(screen))
        most = MOST_WORDS + WORDS_A_PLAYER * (len(match.seating) - 2)
        while beside and (
            words(lines(screen.caption, *beside)) > most or _height(lines(*beside)) > room
        ):
            beside.pop()
    screen = _with(screen, presence, lines(*beside))
    said = talk.told(match, player, unseen)
    fit = _fitting(said, room - _height(lines(*beside)), screen)
    more = len(said) - len(fit)
    label = _("🟢 Table") if here(match) else _("💬 Table")
    if more:
        label = f"🟢💬 {more}" if here(match) else f"💬 {more}"
    link = details.link(label, match, PAGE)
    rows_now = _beside(screen.rows, Action.DETAILS, link) if others else screen.rows
    return replace(_with(screen, lines(*fit), lines(*fit)), rows=rows_now), unseen[: len(fit)]


def on_result(screen: Screen, match: Match, player: Player, remarks: Sequence[Remark]) -> Screen:
    shown = latest_that_fit(screen, match, player, remarks)
    if latest := lines(*talk.told(match, player, shown)):
        screen = _with(screen, latest, latest)
    if not queries.company(match, player):
        return screen
    button = match_button(_("💬 Table"), Action.RESULT, match, PAGE)
    return replace(screen, rows=_beside(screen.rows, Action.REMATCH, button))


def latest_that_fit(
    result: Screen, match: Match, player: Player, remarks: Sequence[Remark]
) -> Sequence[Remark]:
    return _some(match, player, remarks[::-1], result)[::-1]


def page(
    under: Screen, match: Match, player: Player, unseen: Sequence[Remark]
) -> tuple[Screen, Sequence[Remark]]:
    """It takes the place of the hand or result, and keeps its picture. Gives what it shows."""
    over, allowed = match.ended_at is not None, queries.allowed(match)
    latest = list(queries.heard(match, player).reverse()[:LINES_OF_TALK])
    shown = _some(match, player, latest, Screen(""))[::-1]
    if not set(unseen) <= set(shown):
        shown = _some(match, player, unseen, Screen(""))
    how = _("Reply to talk, or tap a phrase.")
    if not allowed:
        how = _("This league has turned table talk off.")
    elif None in queries.muted(player):
        how = _("You have muted all table talk.")
    text = lines(
        bold(_("At the table")) + f" · {match}",
        *talk.told(match, player, shown),
        gathering.presence(match, player),
        how,
    )
    phrases = [
        match_button(str(each.label), Action.SEND if over else Action.SAY, match, each)
        for each in (_AFTERWARDS if over else _IN_PLAY)
        if allowed
    ]
    back = match_button(_("‹ Back"), Action.RESULT if over else Action.SHOW, match)
    calls = [] if over else gathering.calls(match, player)
    rows = [phrases, *calls, [back, talk.mute_button()]]
    return Screen(text, rows, under.picture, text), shown


def _with(screen: Screen, text: str, caption: str) -> Screen:
    longer = lines(screen.caption, caption)
    fits = len(visible(longer)) <= LONGEST_CAPTION
    return replace(
        screen, text=paragraphs(screen.text, text), caption=longer if fits else screen.caption
    )


def _lines_left(screen: Screen) -> int:
    """A picture's height varies fourfold, so it is drawn to find out."""
    left = IN_SIGHT - MARGINS - ROW * sum(map(bool, screen.rows))
    # A fault in drawing is met again in sending, which then falls back on text.
    with suppress(Exception):
        assert screen.picture is not None
        width, height = Image.open(BytesIO(screen.picture())).size
        left -= WIDTH * height // width
    return int(left / LINE) - _height(screen.caption)


def _height(text: str) -> int:
    # Other scripts and emoji are up to twice as wide.
    widths = (sum(1 + (each > "\u2e80") for each in line) for line in visible(text).splitlines())
    return sum(-(-width // LETTERS_A_LINE) for width in widths)


def _some(
    match: Match, player: Player, remarks: Sequence[Remark], screen: Screen
) -> Sequence[Remark]:
    """For a screen with no turn to keep in sight, where the first is shown however tall it is."""
    said = talk.told(match, player, remarks)
    return remarks[: len(_fitting(said, max(LINES_OF_TALK, _height(lines(*said[:1]))), screen))]


def _fitting(said: list[str], room: int, screen: Screen) -> list[str]:
    """As many as fit whole, from the first on."""
    fit: list[str] = []
    for line in said:
        longer = lines(*fit, line)
        if _height(longer) > room or len(visible(lines(screen.caption, longer))) > LONGEST_CAPTION:
            break
        fit.append(line)
    return fit


def _beside(rows: Rows, action: Action, button: Button) -> Rows:
    """After the last button for that action, in its row."""
    placed = [list(row) for row in rows]
    for row in reversed(placed):
        for at in reversed(range(len(row))):
            if (row[at].data or "").startswith(f"{action}:"):
                row.insert(at + 1, button)
                return placed
    return placed
