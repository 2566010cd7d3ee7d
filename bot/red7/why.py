"""Who would lead under each of the seven rules, and why."""

from django.utils.translation import gettext as _

from bot.red7 import hearts
from bot.ui.screen import bold, lines, paragraphs
from games.common import locales
from games.red7 import Colour, View
from games.red7.cards import names as card_names
from games.red7.lead import counting, strength
from games.red7.web import wording


def why(view: View, names: list[str]) -> str:
    still_in = [seat for seat in range(len(names)) if seat not in view.out]
    palettes = (
        locales.labelled(names[seat], hearts.cards(view.palettes[seat]) or "–") for seat in still_in
    )
    return paragraphs(lines(*palettes), *under_each_rule(view, names))


def under_each_rule(view: View, names: list[str], *, brief: bool = False) -> list[str]:
    """In brief, only the rule in force has its reasons."""
    told = []
    for rule in Colour:
        lead, reason = verdict(view, rule, names)
        if rule == view.rule:
            # Translators: Marks the rule that is in force.
            told.append(lines(bold(hearts.rule(rule)) + " ◀ " + _("now"), f"{lead} {reason}"))
        elif brief:
            told.append(f"{hearts.HEARTS[rule]} {wording.colour(rule)} · {lead}")
        else:
            told.append(lines(bold(hearts.rule(rule)), f"{lead} {reason}"))
    return [each.rstrip() for each in told]


def verdict(view: View, rule: Colour, names: list[str]) -> tuple[str, str]:
    """Who would lead and with what, and why that beats the next best."""
    seats = [seat for seat in range(len(names)) if seat not in view.out]
    counted = {seat: counting(view.palettes[seat], rule) for seat in seats}
    first, *others = sorted(seats, key=lambda seat: strength(counted[seat]), reverse=True)
    if not counted[first]:
        return _("Nobody has such a card, so nobody leads."), ""
    lead = f"👑 {locales.labelled(names[first], card_names(counted[first]))}."
    if not others:
        return lead, ""
    ours, theirs = counted[first], counted[others[0]]
    said = {"rival": names[others[0]], "ours": len(ours), "theirs": len(theirs)}
    if len(ours) > len(theirs):
        return lead, _("More cards: %(ours)d to %(theirs)d.") % said
    said |= {"high": max(ours), "low": max(theirs)}
    if max(ours).number > max(theirs).number:
        reason = _("%(high)s beats %(low)s (%(rival)s) by number.")
    else:
        reason = _("%(high)s beats %(low)s (%(rival)s) by colour.")
    # Translators: The number of cards that count. The reason why one side wins follows.
    tie = "" if rule is Colour.RED else _("Tied on %(ours)d each:") + " "
    return lead, (tie + reason) % said
