"""Who would lead under each of the seven rules, and why."""

from django.utils.translation import gettext as _

from bot.red7 import hearts
from bot.ui.screen import bold, lines, paragraphs
from games.red7 import Colour, View
from games.red7.cards import names as card_names
from games.red7.lead import counting, strength


def why(view: View, names: list[str]) -> str:
    still_in = [seat for seat in range(len(names)) if seat not in view.out]
    palettes = (f"{names[seat]}: {hearts.cards(view.palettes[seat]) or '–'}" for seat in still_in)
    rules = (_under(rule, view, still_in, names) for rule in Colour)
    return paragraphs(lines(*palettes), *rules)


def _under(rule: Colour, view: View, seats: list[int], names: list[str]) -> str:
    counted = {seat: counting(view.palettes[seat], rule) for seat in seats}
    first, *others = sorted(seats, key=lambda seat: strength(counted[seat]), reverse=True)
    title = bold(hearts.rule(rule)) + (" ◀ " + _("now") if rule == view.rule else "")
    if not counted[first]:
        return lines(title, _("Nobody has such a card, so nobody leads."))
    lead = f"👑 {names[first]}: {card_names(counted[first])}"
    if not others:
        return lines(title, lead)
    ours, theirs = counted[first], counted[others[0]]
    said = {"rival": names[others[0]], "ours": len(ours), "theirs": len(theirs)}
    if len(ours) > len(theirs):
        return lines(title, f"{lead}. " + _("More cards: %(ours)d to %(theirs)d.") % said)
    said |= {"high": max(ours), "low": max(theirs)}
    if max(ours).number > max(theirs).number:
        reason = _("%(high)s beats %(low)s (%(rival)s) by number.")
    else:
        reason = _("%(high)s beats %(low)s (%(rival)s) by colour.")
    tie = "" if rule is Colour.RED else _("Tied on %(ours)d each:") + " "
    return lines(title, f"{lead}. " + (tie + reason) % said)
