"""The tutorial and the daily puzzle: set positions played with the real buttons."""

from dataclasses import dataclass
from datetime import date

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import board, hand, hearts
from bot.red7.choices import Choices, described
from bot.red7.packing import RULE_ONLY, pack
from bot.red7.why import why
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.players.models import Player
from games.red7 import Draft, Match, Rules, Scoring, view
from games.red7.cards import points
from games.red7.computer import Puzzle, best_turn
from games.red7.notation import read_deal
from games.red7.steps import PASS, Steps
from games.red7.web import wording


@dataclass(frozen=True)
class Lesson:
    title: str
    before: str
    after: str
    match: Match


def _position(mine: str, theirs: str, rule: str = "R", scoring: Scoring = Scoring.BASIC) -> Match:
    """Each side is written "hand / palette"."""
    hands, palettes = zip(mine.split("/"), theirs.split("/"), strict=True)
    deal = {"hands": list(hands), "palettes": list(palettes), "rule": rule, "turn": 0}
    return Match.begin(Rules(scoring), read_deal(deal))


def lessons() -> list[Lesson]:
    return [
        Lesson(
            _("The lead"),
            _(
                "The cards under each name are that player's <b>palette</b>. The rule says whose "
                "palette leads. You must lead when your turn ends, or you are out."
            ),
            _("You played a card to your palette, and it leads. The last player in wins."),
            _position("R6 R1 / Y3", "O2 O4 / B5"),
        ),
        Lesson(
            _("Changing the rule"),
            _(
                "No card beats that 7. But each colour is a rule, and a card that you "
                "<b>discard</b> makes its colour the rule. Green is most even cards."
            ),
            _("That is the heart of the game: if you can't win, change the rule."),
            _position("G1 / V2", "O2 O4 / R7"),
        ),
        Lesson(
            _("Both at once"),
            _("You can play a card and then discard one. Orange is most cards of one number."),
            _("It costs two cards, so keep it for when you must: an empty hand goes out."),
            _position("B4 O1 / V4", "O2 G3 / R7 Y5"),
        ),
        Lesson(
            _("Ties"),
            _(
                "With equally many cards that count, the highest of them wins: by number, then by "
                "colour, from Red down through Orange, Yellow, Green, Blue and Indigo to Violet. "
                "Only one of your 4s will do."
            ),
            _("Yellow is above Blue, and Indigo below it. Their 7 is odd, so it does not count."),
            _position("Y4 I4 / O5", "O2 G3 / R7 B4", "G"),
        ),
        Lesson(
            _("Scoring"),
            _(
                "A round's winner scores the numbers on their cards that count. Your rival has "
                "no cards left, so any lead wins this round. Win it well."
            ),
            _(
                "Rounds go on until someone reaches the target. One more thing: discard a number "
                "higher than the size of your palette, and you draw a card."
            ),
            _position("Y6 V2 / G4", "/ R6", "G", Scoring.ADVANCED),
        ),
    ]


def _names() -> list[str]:
    return [_("You"), _("Rival")]


def _composing(top: str, draft: Draft, packed: str, action: Action, which: object) -> Screen:
    def make(text: str, steps: str, commit: bool) -> Button:
        return button(text, action, which, "move" if commit else "draft", steps)

    prompt, rows = Choices(draft, make).screen(rule_only=packed == RULE_ONLY)
    seen = draft.view if draft.ready else draft.seen
    return Screen(paragraphs(top, board.of_view(seen, _names()), hand.held(seen), prompt), rows)


def _lesson_title(index: int) -> str:
    said = {"number": index + 1, "all": len(lessons()), "title": lessons()[index].title}
    return bold(_("Lesson %(number)d of %(all)d: %(title)s") % said)


def lesson(index: int, draft: Draft, packed: str) -> Screen:
    top = lines(_lesson_title(index), lessons()[index].before)
    return _composing(top, draft, packed, Action.LESSON, index)


def _after(match: Match, steps: Steps) -> Match:
    for step in steps:
        match = match.apply(step)
    return match


def lesson_played(index: int, steps: Steps) -> Screen:
    match = _after(lessons()[index].match, steps)
    again = button(_("Try again"), Action.LESSON, index, "draft", "")
    if 0 in match.position.out:
        text = _("You went out, so your rival wins the round. There is a way to stay in.")
        return Screen(lines(_lesson_title(index), text), [[again]])
    said = [f"✓ {lessons()[index].after}"]
    if match.rules.advanced:
        cards = match.apply(PASS).round_cards
        score = _("You win the round, and score %(cards)s = %(points)d points.")
        said.insert(0, score % {"cards": hearts.cards(cards), "points": points(cards)})
    onward = button(_("Next lesson ›"), Action.LESSON, index + 1, "draft", "")
    if index + 1 == len(lessons()):
        onward = button(_("Play the computer"), Action.PRACTICE)
    explain = button(_("Why?"), Action.LESSON, index, "why", pack(steps))
    table = board.of_view(view(match, 0), _names())
    return Screen(paragraphs(_lesson_title(index), table, *said), [[onward], [again, explain]])


def lesson_explained(index: int, steps: Steps) -> Screen:
    text = why(view(_after(lessons()[index].match, steps), 0), _names())
    return Screen(text, [[button(_("‹ Back"), Action.LESSON, index, "move", pack(steps))]])


def _puzzle_title(day: date) -> str:
    return "🧩 " + bold(_("The puzzle of %s") % dateformat.format(day, "j F"))


def _rivals_hand(posed: Puzzle) -> str:
    return lines(_("Your rival's hand:"), hearts.cards(posed.deal.hands[1]))


def puzzle(day: date, posed: Puzzle, draft: Draft, packed: str) -> Screen:
    top = lines(
        _puzzle_title(day),
        _("Nobody draws, and the last player in wins. Only one turn wins against the best play."),
        "",
        _rivals_hand(posed),
    )
    return _composing(top, draft, packed, Action.PUZZLE, day.isoformat())


def puzzle_answered(
    day: date, posed: Puzzle, steps: Steps, player: Player, *, counted: bool
) -> Screen:
    solved = steps == posed.solution
    verdict = _("✓ Yes: %s wins.") if solved else _("✗ That loses. The winning turn is to %s.")
    start = Match.begin(posed.rules, posed.deal)
    match, line, seen = _after(start, steps), [], view(start, 0)
    while match.position.turn is not None:
        mover, turn = match.position.turn, best_turn(match)
        deeds = phrases.listed([wording.deed(step, hearts.card) for step in turn if step.card])
        deeds = deeds or _("had no way to lead")
        line.append(f"{_names()[mover]}: {deeds}.")
        match = _after(match, turn)
    streak = ngettext("Your streak: %d day.", "Your streak: %d days.", player.puzzle_streak)
    return Screen(
        paragraphs(
            lines(_puzzle_title(day), _rivals_hand(posed)),
            board.of_view(seen, _names()),
            hand.held(seen),
            lines(
                _("Your answer: %s.") % (described(steps) or _("Give up the round").lower()),
                verdict % bold(described(posed.solution)),
            ),
            lines(_("With the best play after your turn:"), *line) if line else None,
            lines(
                streak % player.puzzle_streak,
                None if counted else _("Only your first answer on the day counts for it."),
                _("A new puzzle comes at midnight UTC."),
            ),
        )
    )
