"""The buttons with which a turn is put together, and the words that explain them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from bot.red7 import hearts, labels
from bot.red7.packing import RULE_ONLY, pack
from bot.ui.buttons import Button
from bot.ui.screen import Rows, grid, lines
from games.common import locales
from games.red7 import Draft, Outlook, Verb, View, stakes
from games.red7.cards import names
from games.red7.position import Phase
from games.red7.rules import HAND_SIZE
from games.red7.steps import PASS, Steps
from games.red7.web import wording

ONE_A_ROW = 4  # more ways to finish than this stand two abreast


def described(steps: Steps) -> str:
    """A turn still to be played, such as "play R7 and discard B3"."""
    return locales.listed(labels.deeds(steps))


class Offer(NamedTuple):
    rows: Rows
    text: str  # all that there is to say
    question: str = ""  # for a caption: what the buttons leave unsaid
    aid: str = ""  # for a caption with words to spare
    give_up: Button | None = None  # not among the rows, so that it can share one


@dataclass(frozen=True)
class Choices:
    draft: Draft
    # Given a label, packed steps, and whether the tap commits them rather than shows more.
    button: Callable[[str, str, bool], Button]
    lining_up: bool = False

    def offer(self, *, rule_only: bool, shortcut: bool = False) -> Offer:
        """With `shortcut`, a turn that alone keeps the player in takes one tap."""
        draft = self.draft
        if draft.ready:
            return self._confirmation()
        choices = draft.choices_for_later() if self.lining_up else draft.choices()
        if draft.position.phase is Phase.START and not rule_only:
            only = _only_turn(draft) if shortcut else None
            return self._at_once(only, choices) if only else self._opening(choices)
        if rule_only:
            choices = _with_verb(choices, Verb.DISCARD)
        offer = self._closing(choices) if choices and choices[0].closed else self._action(choices)
        # Translators: %s is one or more moves still to be made: "play R7 and discard B3".
        so_far = _("So far: %s.") % described(draft.steps) if draft.steps else None
        back = [self._back(draft.steps[:-1])] if draft.steps or rule_only else []
        return offer._replace(text=lines(so_far, offer.text), rows=[*offer.rows, back])

    def _opening(self, choices: list[Draft]) -> Offer:
        plays = _with_verb(choices, Verb.PLAY)
        offer, last_row = self._plays(plays), []
        if _with_verb(choices, Verb.DISCARD):
            last_row.append(self._show(_("Only change the rule"), RULE_ONLY))
        if self.lining_up:
            last_row.append(self.button(_("‹ Back"), "", True))
            asked = _("📌 Line up a turn. I play it only if it keeps you in when your turn comes.")
            asked = asked if choices else _("As the table stands, no turn is sure to keep you in.")
            question = _("📌 Line up a turn.") if choices else asked
            return Offer([*offer.rows, last_row], lines(asked, offer.text), question, offer.aid)
        asked = _("End your turn in the lead to stay in. Tap a card to play it.")
        asked = asked if plays else _("Only a new rule can put you in the lead.")
        # The first turn of a match is where a newcomer meets the buttons.
        new = self.draft.view.round == 1 and len(self.draft.view.hand) == HAND_SIZE
        aid = offer.aid or (_("Tap a card to play it.") * new if plays else asked)
        rows = _beside_the_last(offer.rows, last_row, _abreast(plays))
        return Offer(rows, lines(asked, offer.text), offer.question, aid, self._give_up())

    def _at_once(self, only: Draft, choices: list[Draft]) -> Offer:
        gambles = self._plays([choice for choice in choices if choice.outlook is not Outlook.SAFE])
        text = _("Only one turn is sure to keep you in: %s.") % described(only.steps)
        rows = [[self._commit(labels.whole_turn(only), only)], *gambles.rows]
        aid = gambles.aid or _("Only this keeps you in.")
        return Offer(rows, lines(text, gambles.text), gambles.question, aid, self._give_up())

    def _give_up(self) -> Button:
        # Translators: A small button. It gives up the round, not the match.
        return self._show(_("Give up"), pack((PASS,)))

    def _plays(self, plays: list[Draft]) -> Offer:
        marks = [labels.mark(play, lining_up=self.lining_up) for play in plays]
        buttons = [
            self._show(f"{labels.play(play)} {mark}".strip(), pack(play.steps))
            for play, mark in zip(plays, marks, strict=True)
        ]
        legend = {
            mark: [f"<i>{mark} {form}</i>" for form in forms]
            for mark, forms in labels.legend().items()
            if mark in marks
        }
        text = lines(*(in_full for in_full, _brief in legend.values()))
        aid = legend.pop(labels.DISCARD_TOO, [""])[-1]
        risks = " · ".join(brief for _in_full, brief in legend.values())
        return Offer(grid(buttons, _abreast(plays)), text, risks, aid)

    def _action(self, choices: list[Draft]) -> Offer:
        phase = self.draft.position.phase
        if not choices:
            return Offer([], _("Nothing keeps you in from here."), _("Nothing keeps you in."))
        if phase is Phase.PLAY:
            plays = self._plays(choices)
            text = lines(_("The 5 plays another card. Which?"), plays.text)
            question = " ".join(filter(None, [_("Play another."), plays.question]))
            return Offer(plays.rows, text, question, plays.aid)
        buttons = [self._show(labels.moved(choice), pack(choice.steps)) for choice in choices]
        if phase is Phase.TAKE:
            asked = _("The 1 takes another player's card to the deck. Which?")
            return Offer(grid(buttons, 3), asked, aid=_("It goes onto the deck."))
        asked = _("The 7 sheds one of your palette's cards. On the canvas it sets the rule.")
        rows = grid(buttons, 2 if len(buttons) <= 2 * ONE_A_ROW else 3)
        return Offer(rows, asked, aid=_("Shed one. The canvas sets the rule."))

    def _closing(self, choices: list[Draft]) -> Offer:
        discards, mover = _with_verb(choices, Verb.DISCARD), self.draft.position.mover
        leads = {choice.position.rule: choice.position.counting(mover) for choice in discards}
        rules = [
            locales.labelled(hearts.rule(rule), _("you lead with %s") % names(cards))
            for rule, cards in leads.items()
        ]
        text = lines(_("A discard sets the rule:"), *rules) if rules else ""
        narrow = len(choices) > ONE_A_ROW
        ends = [
            [self._commit(labels.ending(choice, lining_up=self.lining_up), choice)]
            for choice in _with_verb(choices, Verb.END)
        ]
        buttons = [
            self._commit(labels.discard(self.draft, choice, narrow=narrow), choice)
            for choice in discards
        ]
        aid = _("A discard sets the rule.") if rules else ""
        if any(labels.DRAWS in button.text for button in buttons):
            aid = f"<i>{labels.DRAWS} " + _("draws a card") + "</i>"
            text = lines(text, aid)
        return Offer([*ends, *grid(buttons, 1 + narrow)], text, aid=aid)

    def _confirmation(self) -> Offer:
        draft = self.draft
        turn = described(draft.steps) or _("stop here")
        question = locales.capitalised(_("%s?") % turn)
        if draft.steps[-1] == PASS:
            text, question, label = giving_up(draft.view)
        elif draft.outlook is Outlook.GAMBLE:
            text = _("🎲 If you %s, you stay in only if you draw a colour you lead under.") % turn
            question, label = f"🎲 {question}", _("Take the gamble")
        elif draft.outlook is not Outlook.SAFE:
            text = _("⚠️ If you %s, you will not lead, and so go out.") % turn
            question = "⚠️ " + locales.capitalised(_("%s? You will not lead.") % turn)
            label = _("Play it and go out")
            if stakes.going_out_loses(draft.seen):
                label = _("Play it and lose the match")
        elif draft.draws:
            text = _("If you %s, you draw a card and then finish your turn.") % turn
            label = _("Play it and draw")
        else:
            text, label = _("If you %s, you stay in.") % turn, _("Play it") + labels.worth(draft)
        back = draft.steps[:-1] if draft.draws else ()
        return Offer([[self._commit(label, draft)], [self._back(back)]], text, question)

    def _show(self, text: str, packed: str) -> Button:
        return self.button(text, packed, False)

    def _back(self, steps: Steps) -> Button:
        return self._show(_("‹ Back"), pack(steps))

    def _commit(self, text: str, turn: Draft) -> Button:
        return self.button(f"📌 {text}" if self.lining_up else text, pack(turn.steps), True)


def giving_up(view: View) -> tuple[str, str, str]:
    """The question in full and in brief, and the answer's label."""
    if stakes.going_out_loses(view):
        text = _("⚠️ Give up the round? That loses you the match.")
        return text, _("⚠️ That loses the match."), _("Yes, give up and lose the match")
    if (settled := stakes.conceded(view)) is None:
        text = _("Give up the round? You will be out until the next deal.")
        return text, _("Give up the round?"), _("Yes, give up the round")
    cost = wording.points(settled.points)
    text = _("Give up the round? Your opponent scores %s.") % cost
    text = lines(text, _("That ends the match.") if settled.winners else None)
    return text, _("Give up the round?"), _("Yes, give up: %s to your opponent") % cost


def _with_verb(choices: list[Draft], verb: Verb) -> list[Draft]:
    return [choice for choice in choices if choice.steps[-1].verb is verb]


def _abreast(plays: list[Draft]) -> int:
    return 3 if any(map(labels.action, plays)) else 4


def _beside_the_last(cards: Rows, wide: list[Button], width: int) -> Rows:
    """A wide button takes a card into its row, where that saves one."""
    buttons = [button for row in cards for button in row]
    if wide and len(buttons) % width == 1:
        return [*grid(buttons[:-1], width), [buttons[-1], *wide]]
    return [*cards, wide]


def _only_turn(draft: Draft) -> Draft | None:
    """As far as it can be committed at once, if no other turn is sure to keep the mover in."""
    while not draft.ready:
        safe = [choice for choice in draft.choices() if choice.outlook is Outlook.SAFE]
        if len(safe) != 1:
            return None
        draft = safe[0]
    return draft
