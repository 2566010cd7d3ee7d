"""The daily puzzle's screens. Only the one that is asked for gives the answer away."""

from datetime import date
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import hearts
from bot.red7.choices import described
from bot.red7.exercise import ANSWER, DRAFT, WHY, Exercise, Stage, after, seat_names
from bot.ui.buttons import Action, Button, button, links
from bot.ui.illustrated import around
from bot.ui.screen import Rows, Screen, bold, lines
from games.common import locales
from games.players.models import Player
from games.red7 import Match, view
from games.red7.computer import best_turn, daily_puzzle
from games.red7.steps import Steps
from games.red7.web import wording

# Finding a day's puzzle is a search, so only as many stay open as are kept in memory.
OPEN_FOR_DAYS = 30
of_day = lru_cache(maxsize=OPEN_FOR_DAYS + 1)(daily_puzzle)


def stage(day: date) -> Stage:
    posed, when = of_day(day), locales.day(day, "MMMMd")
    heading = "🧩 " + bold(_("The puzzle of %s") % when)
    match = Match.begin(posed.rules, posed.deal)
    return Stage(Exercise(Action.PUZZLE, str(day)), match, heading, when, posed.deal.hands[1])


def screen(day: date, doing: str, packed: str, player: Player, *, counted: bool) -> Screen:
    """`counted` is whether this answer was the one for the player's streak."""
    posed = stage(day)
    if doing == DRAFT:
        task = _(
            "Nobody draws, and the last player in wins. Only one turn wins against the best play."
        )
        return posed.composing(None if packed else task, packed)
    if doing == WHY:
        return posed.explained("")
    solution, rows = of_day(day).solution, _ways_on(day)
    if doing == ANSWER:
        # Translators: %s is one or more moves still to be made: "play R7 and discard B3".
        said = [_("The winning turn is to %s.") % bold(described(solution))]
        said.append(_best_play(after(posed.match, solution)))
    elif (steps := posed.draft(packed).finished().steps) == solution:
        said = [_yours(steps), bold(_("✓ That wins.")), _best_play(after(posed.match, steps))]
    else:
        said = [_yours(steps), bold(_("✗ That loses.")), _reply(after(posed.match, steps))]
        again = posed.exercise.button(_("Try again"))
        rows = [[again], [*rows[0], posed.exercise.button(_("Show the answer"), ANSWER)], *rows[1:]]
    scene = posed.scene(view(posed.match, 0))
    return around(scene, posed.heading, lines(*said), _streak(day, player, counted), rows=rows)


def _yours(steps: Steps) -> str:
    return _("Your answer: %s.") % (described(steps) or _("give up the round"))


def _deeds(turn: Steps) -> str:
    deeds = [wording.deed(step, hearts.card) for step in turn if step.card]
    return locales.listed(deeds) or _("had no way to lead")


def _reply(match: Match) -> str:
    """Only the rival's: the player's own later turns could hint at the answer."""
    if match.position.turn is None:
        return ""
    # Translators: %s is one or more moves still to be made: "play R7 and discard B3".
    return _("Your rival's reply is to %s.") % described(best_turn(match))


def _best_play(match: Match) -> str:
    told = [_("With the best play after your turn:")]
    while (mover := match.position.turn) is not None:
        turn = best_turn(match)
        told.append(locales.labelled(seat_names()[mover], f"{_deeds(turn)}."))
        match = after(match, turn)
    return lines(*told)


def _streak(day: date, player: Player, counted: bool) -> str:
    if day != timezone.now().date():
        return _("An earlier day's puzzle does not count for your streak.")
    days = player.puzzle_streak
    streak = ngettext("Your streak: %d day.", "Your streak: %d days.", days) % days
    if counted:
        return f"{streak} " + _("A new puzzle comes at midnight UTC.")
    return f"{streak} " + _("Only your first answer on the day counts for it.")


def _ways_on(day: date) -> Rows:
    text = _("🧩 The Red7 puzzle of %s: only one turn wins. Can you find it?")
    url = links.share(links.start(f"puzzle-{day}"), text % locales.day(day, "MMMMd"))
    share = Button(_("Share"), url=url)
    todays = [button(_("Today's puzzle"), Action.PUZZLE)] if day != timezone.now().date() else []
    return [[share], todays]
