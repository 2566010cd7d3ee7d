"""Tables, hands and the ends of rounds, drawn as pictures for the chat."""

from bot.red7.pictures import round_end, table
from bot.red7.pictures.picture import Picture
from bot.red7.pictures.suits import SUITS, Suit

__all__ = ["SUITS", "Picture", "Suit", "draw"]


def draw(picture: Picture) -> bytes:
    """A PNG in the active language. Any thread may call this."""
    return (round_end.draw if picture.ended else table.draw)(picture).png()
