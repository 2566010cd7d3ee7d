"""What the others add to a hand or a result: their talk, who is here, and the button to both."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from bot.screens import gathering, talk
from bot.ui import details
from bot.ui.buttons import Action, Button, match_button
from bot.ui.caption import WORDS_A_PLAYER, words
from bot.ui.illustrated import LONGEST_CAPTION, visible
from bot.ui.screen import Rows, Screen, bold, grid, lines, paragraphs
from games.matches.gathering import here
from games.matches.models import Match
from games.players.models import Player
from games.talk import queries
from games.talk.models import Phrase, Remark

PAGE = "table"
MOST_WORDS = 35
# What a phone shows under a turn's picture, in lines of a caption.
LINES_IN_SIGHT, LINES_A_ROW, LETTERS_A_LINE = 18, 2, 38
LINES_OF_TALK, LINES_ON_THE_PAGE = 8, 10

_IN_PLAY = Phrase.LUCK, Phrase.NICE, Phrase.OUCH, Phrase.SOON
_AFTERWARDS = Phrase.GAME, Phrase.THANKS, Phrase.AGAIN


def on_hand(
    screen: Screen, match: Match, player: Player, unseen: Sequence[Remark]
) -> tuple[Screen, Sequence[Remark]]:
    """Also gives the remarks that found room. The button counts those that did not."""
    if not queries.company(match, player):
        return screen, []
    room, presence = LINES_OF_TALK, gathering.presence(match, player)
    beside = presence
    if player.pictures and screen.picture:
        if match.mover_id == player.pk:
            rows = LINES_A_ROW * sum(map(bool, screen.rows))
            room = min(room, LINES_IN_SIGHT - rows - _height(screen.caption))
        most = MOST_WORDS + WORDS_A_PLAYER * (len(match.seating) - 2)
        if words(lines(screen.caption, presence)) > most or _height(presence) > room:
            beside = ""
    screen = _with(screen, presence, beside)
    said = talk.told(match, player, unseen)
    fit = _fitting(said, room - _height(beside), screen)
    more = len(said) - len(fit)
    label = f"💬 {more}" if more else _("🟢 Table") if here(match) else _("💬 Table")
    rows_now = _beside(screen.rows, Action.DETAILS, details.link(label, match, PAGE))
    return replace(_with(screen, lines(*fit), lines(*fit)), rows=rows_now), unseen[: len(fit)]


def on_result(screen: Screen, match: Match, player: Player, unseen: Sequence[Remark]) -> Screen:
    if not queries.company(match, player):
        return screen
    latest = _fitting(talk.told(match, player, unseen)[::-1], LINES_OF_TALK, screen)[::-1]
    more = len(unseen) - len(latest)
    button = match_button(f"💬 {more}" if more else _("💬 Table"), Action.RESULT, match, PAGE)
    rows = _beside(screen.rows, Action.REMATCH, button)
    return replace(_with(screen, lines(*latest), lines(*latest)), rows=rows)


def page(
    under: Screen, match: Match, player: Player, unseen: Sequence[Remark]
) -> tuple[Screen, Sequence[Remark]]:
    """It takes the place of the hand or result, and keeps its picture. Gives what it shows."""
    over, allowed = match.ended_at is not None, queries.allowed(match)
    remarks = list(queries.heard(match, player).reverse()[:LINES_ON_THE_PAGE])
    blank = Screen("")
    shown = remarks[: len(_fitting(talk.told(match, player, remarks), LINES_ON_THE_PAGE, blank))]
    shown.reverse()
    if not over and not set(unseen) <= set(shown):
        fit = _fitting(talk.told(match, player, unseen), LINES_ON_THE_PAGE, blank)
        shown = list(unseen[: len(fit)])
    how = _("Reply to this message to talk, or tap a phrase.")
    if not allowed:
        how = _("This league has turned table talk off.")
    elif None in queries.muted(player):
        how = _("You have muted all table talk.")
    text = lines(
        f"{bold(_('At the table'))} · {match}",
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
    rows = [*grid(phrases, 3 if over else 2), *calls, [back, talk.mute_button()]]
    return Screen(text, rows, under.picture, text), shown


def _with(screen: Screen, text: str, caption: str) -> Screen:
    longer = lines(screen.caption, caption)
    fits = len(visible(longer)) <= LONGEST_CAPTION
    return replace(
        screen, text=paragraphs(screen.text, text), caption=longer if fits else screen.caption
    )


def _height(text: str) -> int:
    # Other scripts and emoji are up to twice as wide.
    widths = (sum(1 + (each > "\u2e80") for each in line) for line in visible(text).splitlines())
    return sum(-(-width // LETTERS_A_LINE) for width in widths)


def _fitting(said: list[str], room: int, screen: Screen) -> list[str]:
    """As many as fit whole, from the first on. Given a page's room, the first always does."""
    fit: list[str] = []
    for line in said:
        longer = lines(*fit, line)
        too_high = _height(longer) > room and (fit or room < LINES_OF_TALK)
        if too_high or len(visible(lines(screen.caption, longer))) > LONGEST_CAPTION:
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
