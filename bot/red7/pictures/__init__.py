"""Tables, hands and the ends of rounds, drawn as pictures for the chat."""

from bot.red7.pictures import round_end, table
from bot.red7.pictures.cards import SUITS, Suit
from bot.red7.pictures.parts import Picture

__all__ = ["SUITS", "Picture", "Suit", "draw"]


def draw(picture: Picture) -> bytes:
    """A PNG in the active language. Any thread may call this."""
    return (round_end.draw if picture.ended else table.draw)(picture).png()
