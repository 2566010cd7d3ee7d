"""Red7 on a match's page."""

from collections.abc import Iterable

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import phrases
from games.common.display import Display, Shown, Terms
from games.core.game import Cause
from games.red7 import Card, Rules, View
from games.red7.cards import highest_first, parse_cards
from games.red7.history import Turn
from games.red7.web import felt, wording

# The app's script fills this too.
CARD = (
    '<span class="card suit-%(suit)s" data-card="%(suit)s%(number)s" role="img" '
    'aria-label="%(colour)s %(number)s"><i>%(suit)s</i><b>%(number)s</b></span>'
)


def card(one: Card) -> SafeString:
    colour = escape(wording.colour(one.colour))
    return mark_safe(CARD % {"suit": one.colour, "number": one.number, "colour": colour})


def cards(some: Iterable[Card]) -> SafeString:
    return mark_safe(" ".join(map(card, highest_first(some))))


class Red7Display(Display[Rules, View, Turn]):
    template = "red7/board.html"

    def facts(self, rules: Rules, players: int) -> list[str]:
        return [wording.scoring(rules, players), wording.actions(rules.actions)]

    def terms(self) -> Terms:
        return Terms(
            one=_("Round %(number)s"),
            several=_("Rounds"),
            sealed=_("Rounds and seals"),
            dealt=_("The round is dealt."),
            unsound=_("This round cannot be replayed: what is stored does not add up."),
        )

    def round_won(self, winners: int) -> str:
        return ngettext("%(name)s wins round %(round)d", "%(name)s win round %(round)d", winners)

    def board(self, table: Shown[View, Turn]) -> felt.Felt:
        return felt.of(table)

    def deeds(self, turn: Turn, cause: Cause) -> SafeString:
        # They hold only our own phrases and cards.
        return phrases.listed([mark_safe(deed) for deed in wording.deeds(turn, cause, card)])

    def scored(self, notation: str) -> SafeString:
        return cards(parse_cards(notation))

    def keeps_score(self, rules: Rules) -> bool:
        return rules.advanced
