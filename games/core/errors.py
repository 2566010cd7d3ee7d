"""What the rules of any game refuse."""


class GameError(ValueError):
    """Anything that the rules refuse."""


class Unreadable(GameError):
    """Text that is not a card, a step or an option."""


class NotATurn(GameError):
    """Steps that are less or more than one turn of their player."""


class IllegalDeal(GameError):
    """A deal that cannot be the match's next round."""


class BadRecord(GameError):
    """A record that cannot be refereed. The message names the place."""
