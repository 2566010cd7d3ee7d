"""The mover's choices in the auction."""

from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext as _

from bot.ui.screen import bold, lines
from bot.words import packing, tiles
from bot.words.board import Prompt, Table
from bot.words.packing import ALL_BIDS
from games.words import TURNS, Bid, Contract, Step, Verb, View
from games.words.contract import multiplier
from games.words.deal import REDEALS
from games.words.web import wording

LEVELS_SHOWN = 2


def ladder(table: Table, *, whole: bool) -> Prompt:
    view = table.view
    levels = [
        [packing.show(table, wording.bid(bid, tiles.symbol), bid) for bid in bids]
        for _tricks, bids in groupby(view.legal_bids, lambda bid: bid.tricks)
    ]
    # Translators: A button, in the auction.
    calls = [packing.take(table, _("Pass"), Verb.PASS)]
    if view.may_double:
        # Translators: A button, in the auction: the call that doubles the points, as in bridge.
        calls.append(packing.show(table, _("Double"), Verb.DOUBLE))
    if not whole and len(levels) > LEVELS_SHOWN:
        levels = levels[:LEVELS_SHOWN]
        calls.append(packing.show(table, _("Higher…"), ALL_BIDS))
    text = _("Bid how many of the 7 tricks your side will win, and the trump suit.")
    text, brief = (
        (text, _("Bid tricks and trump.")) if levels else (_("No higher bid is left."),) * 2
    )
    return Prompt(lines(text, passing(view)), passing(view) or brief, [*levels, calls])


def passing(view: View) -> str | None:
    after = view.auction.then(Verb.PASS)
    if view.contract is None and view.redeals == REDEALS:
        return _("If nobody bids this time, the dealer must play 3♣️.")
    if after.passed_out:
        return _("If you pass, the tiles are dealt again.")
    return _("If you pass, the auction ends.") if after.over else None


def confirmation(table: Table, step: Step) -> Prompt:
    text, brief, label = meaning(table.view, step)
    return Prompt(text, brief, [[packing.back(table), packing.take(table, label, step)]])


def meaning(view: View, step: Step) -> tuple[str, str, str]:
    """Of a call: in full, in brief, and on the button that confirms it."""
    if isinstance(step, Bid):
        assert view.acting is not None
        text, label = _of_bid(view, step), _("Bid %s") % wording.bid(step, tiles.symbol)
        brief = _stakes(view, Contract(step, view.acting, view.players))
    elif step is Verb.DOUBLE and view.contract:
        brief, label = _stakes(view, replace(view.contract, doubled=True)), _("Double")
        text = lines(_("A double counts this deal's points twice, whoever wins them."), brief)
    else:
        text = brief = _("If someone bids after you pass, you may call again.")
        label = _("Pass")
    return text, brief, label


def _of_bid(view: View, bid: Bid) -> str:
    assert view.acting is not None
    trump = (
        _("With %s as trump, each new one adds 10.") % wording.suit(bid.trump)
        if bid.trump
        else _("No suit is trump.")
    )
    said = {"bid": bold(wording.bid(bid, tiles.symbol)), "tricks": bid.tricks, "all": TURNS - 1}
    promise = _("%(bid)s promises %(tricks)d of the %(all)d tricks.") % said
    return lines(f"{promise} {trump}", _stakes(view, Contract(bid, view.acting, view.players)))


def _stakes(view: View, contract: Contract) -> str:
    times, tricks = multiplier(view.round, contract), contract.bid.tricks
    said = {"made": contract.points(tricks) * times, "short": -contract.points(tricks - 1) * times}
    return _("Made, it scores %(made)d. One trick short, the defenders score %(short)d.") % said
