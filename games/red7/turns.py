"""Which whole turns keep the mover in, judged from their own view and nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum

from games.red7.cards import Colour
from games.red7.position import Phase, Position, advance
from games.red7.referee import apply, legal_steps
from games.red7.rules import Actions
from games.red7.steps import END, Step, Steps, Verb
from games.red7.view import View

_PLAIN = (Verb.PLAY, Verb.END)


class Outlook(IntEnum):
    """The best that can come of a turn, worst first."""

    OUT = 0
    SPOILS = 1  # goes out, but a 1 takes a card from someone first
    GAMBLE = 2  # stays in only if a 3 draws the right colour
    SAFE = 3


@dataclass(frozen=True, slots=True)
class Draft:
    """A turn being composed. It can be committed when it is `ready`.

    It is played out on a table that holds only the cards in the view, so no answer given here,
    not even a refusal, can tell the mover anything about a hidden card.
    """

    view: View
    position: Position
    steps: Steps = ()
    # Many orders of playing 5s reach one position; drafts of one turn share what is known of it.
    _outlooks: dict[tuple[Position, bool], Outlook] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, view: View, steps: Steps = ()) -> "Draft":
        """The mover's turn after these steps. Raises IllegalStep."""
        assert view.seat is not None
        assert view.seat == view.turn
        seats = range(len(view.palettes))
        position = Position(
            rules=view.rules,
            hands=tuple(view.hand if seat == view.seat else frozenset() for seat in seats),
            palettes=view.palettes,
            deck=view.deck_top,
            rule=view.rule,
            turn=view.turn,
            out=view.out,
            phase=view.phase,
            played=view.played,
        )
        draft = cls(view, position)
        for step in steps:
            draft = draft.then(step)
        return draft

    def then(self, step: Step) -> "Draft":
        """Raises IllegalStep."""
        # Past its closing step the turn is someone else's, and the referee must refuse more.
        position = replace(self.position, turn=None) if self.closed else self.position
        return Draft(self.view, apply(position, step), (*self.steps, step), self._outlooks)

    @property
    def closed(self) -> bool:
        return bool(self.steps) and self.steps[-1].verb.closes_turn

    @property
    def draws(self) -> bool:
        """Whether the last step is a 3 that draws, so that the mover must see the card next."""
        played = self.position.played
        return (
            bool(self.steps)
            and played is not None
            and played.number == 3
            and self.view.rules.actions is not Actions.OFF
            and self.view.deck_size > 0
        )

    @property
    def ready(self) -> bool:
        return self.closed or self.draws

    @property
    def seen(self) -> View:
        """The mover's view with the steps so far laid on the table."""
        assert self.view.seat is not None
        at, sizes = self.position, list(self.view.hand_sizes)
        hand = at.hands[self.view.seat]
        sizes[self.view.seat] = len(hand)
        return replace(
            self.view, hand=hand, hand_sizes=tuple(sizes), palettes=at.palettes, rule=at.rule
        )

    def finished(self) -> "Draft":
        """This draft with the closing `end` implied. Raises IllegalStep if more is owed."""
        return self if self.ready else self.then(END)

    @property
    def outlook(self) -> Outlook:
        took = any(step.verb is Verb.TAKE for step in self.steps)
        if self.closed:
            if self.view.seat not in self.position.out:
                return Outlook.SAFE
            return Outlook.SPOILS if took else Outlook.OUT
        key = self.position, took
        if key not in self._outlooks:
            best = Outlook.GAMBLE if self._draw_might_save() else Outlook.OUT
            for draft in self.continuations():
                best = max(best, draft.outlook)
                if best is Outlook.SAFE:
                    break
            self._outlooks[key] = best
        return self._outlooks[key]

    def choices(self) -> list["Draft"]:
        """The drafts one step on that can keep the mover in; failing a safe one, any chance."""
        least = Outlook.GAMBLE if self.outlook is Outlook.SAFE else Outlook.SPOILS
        return [draft for draft in self.continuations() if draft.outlook >= least]

    def choices_for_later(self) -> list["Draft"]:
        """For a turn lined up: the safe choices, and plays that lead if the rule changes first."""

        def hopeful(draft: Draft) -> bool:
            laid = self if draft.closed else draft
            plain = laid.position.phase is Phase.CLOSE and draft.steps[-1].verb in _PLAIN
            return plain and any(map(laid.position.leads_under, Colour))

        return [d for d in self.continuations() if d.outlook is Outlook.SAFE or hopeful(d)]

    def only_turn(self) -> Steps | None:
        """The turn from here, if all that may keep the mover in come to the same, and surely do.

        A gamble is a choice, and so is whatever follows the draw of a 3.
        """
        ends: dict[tuple[Position, bool], Steps] = {}
        reached, drafts = set(), [self]
        for draft in drafts:
            for choice in draft.choices():
                if choice.outlook is not Outlook.SAFE or choice.draws:
                    return None
                if choice.closed:
                    # The draft's table has no hidden deck, and so does not show a draw.
                    card = choice.steps[-1].card
                    draws = card and self.view.deck_size and draft.position.discard_draws(card)
                    ends.setdefault((choice.position, bool(draws)), choice.steps)
                elif choice.position not in reached:
                    reached.add(choice.position)
                    drafts.append(choice)
            if len(ends) > 1:
                return None
        return next(iter(ends.values()), None)

    def safe_turns(self) -> Iterator[Steps]:
        """Every whole turn from here that is sure to keep the mover in."""
        if self.outlook is not Outlook.SAFE:
            return
        if self.closed:
            yield self.steps
        for draft in self.continuations():
            yield from draft.safe_turns()

    def continuations(self) -> Iterator["Draft"]:
        """The drafts one legal step on, those that lose included."""
        for step in () if self.closed else legal_steps(self.position):
            position = advance(self.position, step)
            yield Draft(self.view, position, (*self.steps, step), self._outlooks)

    def _draw_might_save(self) -> bool:
        blind = self.draws and self.position.phase is not Phase.DRAWN
        return blind and any(
            map(self.position.leads_under, {card.colour for card in self.view.unseen})
        )
