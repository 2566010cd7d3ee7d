"""The buttons with which a turn is put together, and the words that explain them."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from bot.red7 import hearts
from bot.red7.packing import RULE_ONLY, pack
from bot.ui import phrases
from bot.ui.buttons import Button
from bot.ui.screen import Rows, grid, lines
from games.red7 import Draft, Outlook, Verb
from games.red7.cards import names
from games.red7.position import Phase
from games.red7.steps import PASS, Steps
from games.red7.web import wording


def described(steps: Steps) -> str:
    """A turn still to be played, such as "play R7 and discard B3"."""
    told = {
        Verb.PLAY: _("play %s"),
        Verb.TAKE: _("take %s"),
        Verb.CANVAS: _("shed %s to the canvas"),
        Verb.DECK: _("shed %s to the deck"),
        Verb.DISCARD: _("discard %s"),
    }
    return phrases.listed([told[step.verb] % hearts.card(step.card) for step in steps if step.card])


@dataclass(frozen=True)
class Choices:
    draft: Draft
    # Given a label, packed steps, and whether the tap commits them rather than shows more.
    button: Callable[[str, str, bool], Button]
    lining_up: bool = False

    def screen(self, *, rule_only: bool) -> tuple[str, Rows]:
        draft = self.draft
        if draft.ready:
            return self._confirmation()
        least = Outlook.SAFE if self.lining_up else Outlook.OUT
        choices = [choice for choice in draft.choices() if choice.outlook >= least]
        if draft.position.phase is Phase.START and not rule_only:
            return self._opening(choices)
        if rule_only:
            choices = _with_verb(choices, Verb.DISCARD)
        if choices and choices[0].closed:
            text, rows = self._closing(choices)
        else:
            text, rows = self._action(choices)
        so_far = _("So far: %s.") % described(draft.steps) if draft.steps else None
        back = [self._back(draft.steps[:-1])] if draft.steps or rule_only else []
        return lines(so_far, text), [*rows, back]

    def _opening(self, choices: list[Draft]) -> tuple[str, Rows]:
        plays = _with_verb(choices, Verb.PLAY)
        text, rows = self._plays(plays)
        last_row = []
        if _with_verb(choices, Verb.DISCARD):
            last_row.append(self._show(_("Only change the rule"), RULE_ONLY))
        if self.lining_up:
            last_row.append(self.button(_("‹ Back"), "", True))
            asked = _("📌 Line up a turn. I play it only if it keeps you in when your turn comes.")
            asked = asked if choices else _("As the table stands, no turn is sure to keep you in.")
        else:
            last_row.append(self._show(_("Give up the round"), pack((PASS,))))
            asked = _("End your turn in the lead to stay in. Tap a card to play it.")
            asked = asked if plays else _("Only a new rule can put you in the lead.")
        return lines(asked, text), [*rows, last_row]

    def _plays(self, plays: list[Draft]) -> tuple[str, Rows]:
        meanings = {
            "…": _("needs a discard as well"),
            "⚡": _("has an action"),
            "🎲": _("keeps you in only with a lucky draw"),
            "✖": _("puts you out, but takes a card with it"),
        }
        marks = [_mark(play) for play in plays]
        buttons = [
            self._show(f"{_card(play)} {mark}".strip(), pack(play.steps))
            for play, mark in zip(plays, marks, strict=True)
        ]
        legend = (f"<i>{mark} {meaning}</i>" for mark, meaning in meanings.items() if mark in marks)
        return lines(*legend), grid(buttons, 4)

    def _action(self, choices: list[Draft]) -> tuple[str, Rows]:
        phase = self.draft.position.phase
        if not choices:
            return _("Nothing keeps you in from here."), []
        if phase is Phase.PLAY:
            legend, rows = self._plays(choices)
            return lines(_("The 5 plays another card. Which?"), legend), rows
        if phase is Phase.TAKE:
            buttons = [self._show(_card(choice), pack(choice.steps)) for choice in choices]
            return _("The 1 takes another player's card to the deck. Which?"), grid(buttons, 4)
        places = {Verb.CANVAS: _("%s to canvas"), Verb.DECK: _("%s to deck")}
        buttons = [
            self._show(places[choice.steps[-1].verb] % _card(choice), pack(choice.steps))
            for choice in choices
        ]
        asked = _("The 7 sheds one of your palette's cards. On the canvas it sets the rule.")
        return asked, grid(buttons, 2)

    def _closing(self, choices: list[Draft]) -> tuple[str, Rows]:
        leads = {
            choice.position.rule: choice.position.counting(self.draft.position.mover)
            for choice in _with_verb(choices, Verb.DISCARD)
        }
        rules = [
            f"{hearts.rule(rule)}: " + _("you lead with %s") % names(cards)
            for rule, cards in leads.items()
        ]
        text = lines(_("A discard sets the rule:"), *rules) if rules else ""
        return text, [[self._commit(self._closing_label(choice), choice)] for choice in choices]

    def _closing_label(self, choice: Draft) -> str:
        position, card = self.draft.position, choice.steps[-1].card
        if card:
            said = {"card": hearts.card(card), "rule": wording.colour(card.colour)}
            if position.discard_draws(card) and self.draft.view.deck_size:
                return _("Discard %(card)s: %(rule)s, draw a card") % said
            return _("Discard %(card)s: rule %(rule)s") % said
        if choice.outlook is not Outlook.SAFE:
            return _("End turn and go out")
        return _("End turn: you lead with %s") % names(position.counting(position.mover))

    def _confirmation(self) -> tuple[str, Rows]:
        draft = self.draft
        turn = described(draft.steps)
        if draft.steps[-1] == PASS:
            text, label = _("Give up the round? You will be out of it."), _("Yes, give up")
        elif draft.outlook is Outlook.GAMBLE:
            text = _("🎲 If you %s, you stay in only if you draw a colour you lead under.") % turn
            label = _("Take the gamble")
        elif draft.outlook is not Outlook.SAFE:
            text = _("⚠️ If you %s, you will not lead, and so go out.") % (turn or _("stop here"))
            label = _("Play it and go out")
        elif draft.draws:
            text = _("If you %s, you draw a card and then finish your turn.") % turn
            label = _("Play it and draw")
        else:
            text, label = _("If you %s, you stay in.") % (turn or _("stop here")), _("Play it")
        back = draft.steps[:-1] if draft.draws else ()
        return text, [[self._commit(label, draft), self._back(back)]]

    def _show(self, text: str, packed: str) -> Button:
        return self.button(text, packed, False)

    def _back(self, steps: Steps) -> Button:
        return self._show(_("‹ Back"), pack(steps))

    def _commit(self, text: str, turn: Draft) -> Button:
        return self.button(f"📌 {text}" if self.lining_up else text, pack(turn.steps), True)


def _with_verb(choices: list[Draft], verb: Verb) -> list[Draft]:
    return [choice for choice in choices if choice.steps[-1].verb is verb]


def _card(choice: Draft) -> str:
    card = choice.steps[-1].card
    assert card is not None
    return hearts.card(card)


def _mark(play: Draft) -> str:
    if play.outlook is not Outlook.SAFE:
        return "🎲" if play.outlook is Outlook.GAMBLE else "✖"
    if play.draws or play.position.phase.owes_action:
        return "⚡"
    return "" if play.position.leader == play.view.seat else "…"
