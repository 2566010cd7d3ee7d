"""What the buttons of a turn say: what each does, and what it is worth."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from bot.red7 import hearts
from games.common import locales
from games.red7 import Card, Draft, Outlook, Verb, stakes
from games.red7.cards import names
from games.red7.position import Phase
from games.red7.steps import END, Steps
from games.red7.web import wording

DISCARD_TOO, GAMBLE, SPOILS, DRAWS = "…", "🎲", "✖", "🃏"


def legend() -> dict[str, tuple[str, str]]:
    """What the marks on cards mean, in full and in brief."""
    return {
        DISCARD_TOO: (_("needs a discard as well"), _("needs a discard")),
        GAMBLE: (_("keeps you in only with a lucky draw"), _("a gamble")),
        SPOILS: (_("puts you out, but takes a card with it"), _("puts you out")),
    }


def deeds(steps: Steps) -> list[str]:
    told = {
        # Translators: These are moves still to be made, best as infinitives. They are listed with
        # "and", and stand on buttons and in sentences such as "If you %s, you stay in."
        Verb.PLAY: _("play %s"),
        Verb.TAKE: _("take %s"),
        Verb.CANVAS: _("shed %s to the canvas"),
        Verb.DECK: _("shed %s to the deck"),
        Verb.DISCARD: _("discard %s"),
    }
    return [told[step.verb] % hearts.card(step.card) for step in steps if step.card]


def worth(turn: Draft) -> str:
    """A label's ending: what the mover would score if nobody answered that turn."""
    view, seat = turn.seen, turn.view.seat
    assert seat is not None
    if not view.rules.advanced:
        return ""
    points = wording.points(stakes.stake(view, seat).points)
    return f" · {points}" + " 🏆" * stakes.match_point(view, seat)


def action(played: Draft) -> str:
    """What the card just played goes on to do, if anything."""
    if played.draws:
        return pgettext("a 3's action", "draw")
    return {
        Phase.TAKE: pgettext("a 1's action", "take"),
        Phase.PLAY: pgettext("a 5's action", "play on"),
        Phase.SHED: pgettext("a 7's action", "shed"),
    }.get(played.position.phase, "")


def play(played: Draft) -> str:
    return f"{hearts.card(_card(played))} {action(played)}".strip()


def mark(played: Draft, *, lining_up: bool) -> str:
    if played.outlook is Outlook.SAFE:
        return "" if _leads_without_discard(played) else DISCARD_TOO
    if lining_up:
        return ""
    return GAMBLE if played.outlook is Outlook.GAMBLE else SPOILS


def _leads_without_discard(draft: Draft) -> bool:
    if not draft.position.phase.owes_action:
        return draft.position.leader == draft.view.seat
    stack, known = [draft], set()
    while stack:
        for choice in stack.pop().choices():
            if choice.outlook is not Outlook.SAFE or choice.position in known:
                continue
            if choice.steps[-1] == END:
                return True
            known.add(choice.position)
            stack.append(choice)
    return False


def moved(choice: Draft) -> str:
    """The action of a 1 or a 7."""
    places = {Verb.TAKE: _("Take %s"), Verb.CANVAS: _("%s to canvas"), Verb.DECK: _("%s to deck")}
    return places[choice.steps[-1].verb] % hearts.card(_card(choice))


def discard(before: Draft, turn: Draft, *, narrow: bool) -> str:
    card = _card(turn)
    said = {"card": hearts.card(card), "rule": wording.colour(card.colour)}
    draws = before.position.discard_draws(card) and before.view.deck_size > 0
    if narrow:
        # Translators: A button, two to a row.
        return _("Discard %(card)s") % said + f" {DRAWS}" * draws + worth(turn)
    text = _("Discard %(card)s: %(rule)s, draw") if draws else _("Discard %(card)s: rule %(rule)s")
    return text % said + worth(turn)


def ending(turn: Draft, *, lining_up: bool) -> str:
    view = turn.seen
    if turn.outlook is Outlook.SAFE:
        assert view.seat is not None
        if view.rules.advanced:
            return _("End turn: you lead") + worth(turn)
        return _("End turn: you lead with %s") % names(view.counting(view.seat))
    if lining_up:
        return _("End turn, if it leads by then")
    loses = stakes.going_out_loses(view)
    return _("End turn and lose the match") if loses else _("End turn and go out")


def whole_turn(turn: Draft) -> str:
    if turn.draws:
        return locales.capitalised(", ".join([*deeds(turn.steps), action(turn)]))
    return locales.capitalised(", ".join(deeds(turn.steps))) + worth(turn)


def _card(choice: Draft) -> Card:
    card = choice.steps[-1].card
    assert card is not None
    return card
