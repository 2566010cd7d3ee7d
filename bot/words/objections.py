"""Why a step is refused, and what to do instead."""

from django.utils.translation import gettext as _

from bot.words import tiles
from games.common.refusal import quoted
from games.words import BIDS, IllegalStep, Reason
from games.words.web import wording


def objection(illegal: IllegalStep) -> str:
    detail = illegal.detail
    if illegal.code is Reason.BID_TOO_LOW:
        detail = next(wording.bid(bid, tiles.symbol) for bid in BIDS if bid.name == detail)
    elif illegal.code in (Reason.UNKNOWN_WORD, Reason.BAD_CROSSING, Reason.RUN_LONGER):
        detail = quoted(detail)
    texts = {
        Reason.STILL_BIDDING: _("The auction is not over. Bid or pass: /hand has the buttons."),
        Reason.BIDDING_OVER: _("The auction is over. Place a word with /word."),
        Reason.BID_TOO_LOW: _("That bid is too low. It has to be above %(detail)s."),
        Reason.CANNOT_DOUBLE: _("You can double only an opponent's bid, and only once."),
        Reason.NOT_LETTERS: _("A word is letters alone, with no hyphen, apostrophe or digit."),
        Reason.TOO_SHORT: _("A word has at least two letters. Include those already on the board."),
        Reason.OFF_BOARD: _("From that square the word runs off the board."),
        Reason.CLASH: _("Another letter is already on %(detail)s."),
        Reason.RUN_LONGER: _(
            "With the tiles at its ends, that would spell %(detail)s. Give the whole word."
        ),
        Reason.NO_NEW_TILE: _("That word is on the board already. Add at least one tile."),
        Reason.OFF_CENTRE: _("The first word has to cover the centre, %(detail)s."),
        Reason.FIRST_TOO_LONG: _("The first word has at most nine letters."),
        Reason.NOT_TOUCHING: _("The word has to touch or cross a tile on the board."),
        Reason.NOT_ON_RACK: _("Your rack lacks these tiles: %(detail)s."),
        Reason.MIXED_COLOURS: _(
            "That would mix colours. This turn your tiles must be all black or all red."
        ),
        Reason.UNKNOWN_WORD: _("%(detail)s is not in my French dictionary."),
        Reason.BAD_CROSSING: _(
            "That would also make the crossing word %(detail)s, which is not in my dictionary."
        ),
    }
    other = _("That cannot be played now. /hand shows what you can do.")
    return texts.get(illegal.code, other) % {"detail": detail}
