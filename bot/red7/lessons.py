"""The tutorial: set positions played with the real buttons."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import hearts
from bot.red7.exercise import DRAFT, WHY, Exercise, Stage, after
from bot.ui.buttons import Action, Button, button, match_button
from bot.ui.illustrated import around
from bot.ui.screen import Screen, bold
from games.matches import queries
from games.matches.models import Status
from games.players.models import Player
from games.red7 import Actions, Match, Outlook, Rules, Scoring, view
from games.red7.cards import points
from games.red7.notation import read_deal
from games.red7.steps import PASS

BASIC = Rules(Scoring.BASIC)


@dataclass(frozen=True)
class Lesson:
    title: str
    before: str
    after: str
    match: Match


def _position(mine: str, theirs: str, rule: str = "R", rules: Rules = BASIC) -> Match:
    """Each side is written "hand / palette"."""
    hands, palettes = zip(mine.split("/"), theirs.split("/"), strict=True)
    deal = {"hands": list(hands), "palettes": list(palettes), "rule": rule, "turn": 0}
    return Match.begin(rules, read_deal(deal))


def lessons() -> list[Lesson]:
    return [
        Lesson(
            _("The lead"),
            _(
                "A player's cards on the table are their <b>palette</b>. The rule says whose "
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
            _position("Y6 V2 / G4", "/ R6", "G", Rules(Scoring.ADVANCED)),
        ),
        Lesson(
            _("Action cards"),
            _(
                "At some tables an odd card acts when you play it. A <b>7</b> sheds a card from "
                "your palette, a <b>5</b> plays another, a <b>3</b> draws one, and a <b>1</b> "
                "takes one from a rival's palette. Get rid of that 7."
            ),
            _("Their 7 went onto the deck. You must do an action if you can. That is all!"),
            _position("I1 Y2 / B5", "O2 G3 / R7 V4", "R", Rules(Scoring.BASIC, Actions.V1_3)),
        ),
    ]


def stage(index: int) -> Stage:
    every = lessons()
    lesson = every[index]
    said = {"number": index + 1, "all": len(every), "title": lesson.title}
    heading = bold(_("Lesson %(number)d of %(all)d: %(title)s") % said)
    exercise = Exercise(Action.LESSON, str(index))
    return Stage(exercise, lesson.match, heading, f"{index + 1}/{len(every)}")


def screen(index: int, doing: str, packed: str, player: Player) -> Screen:
    if doing == DRAFT:
        return stage(index).composing(lessons()[index].before, packed)
    return stage(index).explained(packed) if doing == WHY else _played(index, packed, player)


def _played(index: int, packed: str, player: Player) -> Screen:
    posed = stage(index)
    turn, again = posed.draft(packed).finished(), posed.exercise.button(_("Try again"))
    if turn.outlook is not Outlook.SAFE:
        text = _("You went out, so your rival wins the round. There is a way to stay in.")
        return around(posed.scene(turn.seen), posed.heading, text, rows=[[again]])
    match, scored, seated = after(posed.match, turn.steps), None, None
    if match.rules.advanced:
        cards = after(match, (PASS,)).round_cards
        said = {"cards": hearts.cards(cards), "points": points(cards)}
        scored = (
            ngettext(
                "You win the round, and score %(cards)s = %(points)d point.",
                "You win the round, and score %(cards)s = %(points)d points.",
                points(cards),
            )
            % said
        )
    onward = Exercise(Action.LESSON, str(index + 1)).button(_("Next lesson ›"))
    if index + 1 == len(lessons()):
        seated, onward = _to_a_match(player)
    rows = [[onward], [again, posed.exercise.button(_("Why?"), WHY, packed)]]
    learnt = f"✓ {lessons()[index].after}"
    return around(posed.scene(view(match, 0)), posed.heading, scored, learnt, seated, rows=rows)


def _to_a_match(player: Player) -> tuple[str | None, Button]:
    """Where the last lesson leads, and any word on a seat that no button can show."""
    if queries.waiting_for(player).filter(practice=False).exists():
        return None, button(_("Play your turn ›"), Action.NEXT)
    matches = list(queries.under_way(player).filter(practice=False).reverse())
    for match in matches:
        if match.status == Status.RUNNING or match.group is None:
            return None, match_button(_("To your table ›"), Action.HAND, match)
    seated = _("You have a seat at table %s. Your hand comes when it begins.")
    return seated % matches[0] if matches else None, button(_("Play the computer"), Action.PRACTICE)
