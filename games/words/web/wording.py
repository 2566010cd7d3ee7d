"""Red Seven in words. Chats and pages each write a suit in their own way."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.core.game import Cause
from games.words import Bid, Contract, Direction, Resign, Suit, Turn, Verb, Word

Symbol = Callable[[Suit], str]


def suit(which: Suit) -> str:
    return {
        Suit.CLUBS: _("clubs"),
        Suit.DIAMONDS: _("diamonds"),
        Suit.HEARTS: _("hearts"),
        Suit.SPADES: _("spades"),
    }[which]


def no_trump() -> str:
    return pgettext("short for no trump", "NT")


def bid(which: Bid, symbol: Symbol) -> str:
    return f"{which.tricks}{symbol(which.trump) if which.trump else no_trump()}"


def contract(which: Contract, symbol: Symbol) -> str:
    return _("%s doubled") % bid(which.bid, symbol) if which.doubled else bid(which.bid, symbol)


def where(word: Word) -> str:
    text = _("%s across") if word.direction is Direction.ACROSS else _("%s down")
    return text % str(word.square)


def deeds(turn: Turn, cause: Cause, symbol: Symbol) -> list[str]:
    told = [_("ran out of time")] * (cause == Cause.CLOCK) + [_deed(turn, symbol)]
    told += [_("emptied the rack")] * bool(turn.play and turn.play.score.all_tiles)
    return told + [_("the tiles were dealt again")] * turn.redealt


def _deed(turn: Turn, symbol: Symbol) -> str:
    match turn.step:
        case Bid() as called:
            # Translators: What a player did: it follows "Ann:" or "You:", so it has no person or
            # gender.
            return _("bid %s") % bid(called, symbol)
        case Word() as word:
            said = {"word": word.letters, "where": where(word), "score": turn.score}
            return _("placed %(word)s at %(where)s for %(score)d") % said
        case Resign():
            return _("left the match")
        case Verb.SKIP:
            lost = turn.play.lost if turn.play else 0
            text = ngettext(
                "placed nothing, losing %d tile", "placed nothing, losing %d tiles", lost
            )
            return text % lost
    return _("doubled") if turn.step is Verb.DOUBLE else _("passed")
