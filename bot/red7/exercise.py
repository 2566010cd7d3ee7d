"""What a lesson and the puzzle share: a set position, shown as a real hand is."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from bot.red7 import board, hand, hearts
from bot.red7.choices import Choices
from bot.red7.packing import RULE_ONLY, unpack
from bot.red7.pictures import Picture, draw
from bot.red7.why import under_each_rule, why
from bot.ui.buttons import Action, Button, button
from bot.ui.illustrated import Scene, around
from bot.ui.screen import Screen, lines, paragraphs
from games.red7 import Draft, Match, View, view
from games.red7.cards import Cards, names
from games.red7.steps import Steps

# What a button asks for. Those already sent must go on working, so add, never change.
DRAFT, MOVE, WHY, ANSWER = "draft", "move", "why", "answer"


class Exercise(NamedTuple):
    """A lesson by its index, or a puzzle by its day."""

    action: Action
    which: str

    def __str__(self) -> str:
        return f"{self.action}:{self.which}"

    def button(self, text: str, doing: str = DRAFT, packed: str = "") -> Button:
        return button(text, self.action, self.which, doing, packed)


def seat_names() -> list[str]:
    return [_("You"), _("Rival")]


def after(match: Match, steps: Steps) -> Match:
    for step in steps:
        match = match.apply(step)
    return match


@dataclass(frozen=True)
class Stage:
    exercise: Exercise
    match: Match
    heading: str
    title: str  # in the picture
    rivals_hand: Cards = frozenset()  # if it lies open

    def draft(self, packed: str) -> Draft:
        """Raises IllegalStep."""
        return Draft.of(view(self.match, 0), unpack(packed))

    def scene(self, seen: View) -> Scene:
        label, theirs = _("Your rival's hand:"), self.rivals_hand
        told = f"{label} {hearts.cards(theirs)}" if theirs else None
        notes = (f"{label} {names(theirs)}",) if theirs else ()
        picture = Picture(seen, tuple(seat_names()), self.title, notes=notes)
        return Scene(
            paragraphs(board.of_view(seen, seat_names()), told, hand.held(seen)),
            partial(draw, picture),
            lines(told, hearts.meaning(seen.rule), f"✋ {hearts.cards(seen.hand) or '–'}"),
        )

    def composing(self, task: str | None, packed: str) -> Screen:
        def make(text: str, steps: str, commits: bool) -> Button:
            return self.exercise.button(text, MOVE if commits else DRAFT, steps)

        draft = self.draft(packed)
        offer = Choices(draft, make).offer(rule_only=packed == RULE_ONLY, shortcut=True)
        aside = [self.exercise.button(_("Why?"), WHY), offer.give_up] if offer.give_up else []
        scene = self.scene(draft.view if draft.ready else draft.seen)
        above = lines(self.heading, task)
        # In mid-turn the buttons say the most, and need the room.
        prompt = offer.question or offer.aid if packed and not draft.ready else offer.text
        text = paragraphs(above, scene.text, offer.text)
        return Screen(
            text, [*offer.rows, aside], scene.picture, around(scene, above, prompt).caption
        )

    def explained(self, packed: str) -> Screen:
        """Who leads under each rule after that turn, or before any."""
        seen, players = view(after(self.match, unpack(packed)), 0), seat_names()
        back = self.exercise.button(_("‹ Back"), MOVE if packed else DRAFT, packed)
        caption = lines(self.heading, *under_each_rule(seen, players, brief=True))
        text = paragraphs(self.heading, why(seen, players))
        return Screen(text, [[back]], self.scene(seen).picture, caption)
