"""The steps that a turn is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from games.core.errors import Unreadable
from games.red7.cards import Card


class Verb(StrEnum):
    PLAY = "play"
    TAKE = "take"
    CANVAS = "canvas"
    DECK = "deck"
    DISCARD = "discard"
    END = "end"
    PASS = "pass"
    RESIGN = "resign"

    @property
    def needs_card(self) -> bool:
        return self not in (Verb.END, Verb.PASS, Verb.RESIGN)

    @property
    def closes_turn(self) -> bool:
        return self in (Verb.DISCARD, Verb.END, Verb.PASS)


@dataclass(frozen=True, slots=True)
class Step:
    """One step. `card` goes with the verbs that move a card, and `seat` with a resignation."""

    verb: Verb
    card: Card | None = None
    seat: int | None = None

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.verb, self.card, self.seat) if part is not None)

    @classmethod
    def parse(cls, text: str) -> "Step":
        match text.lower().split():
            case ["end" | "pass" as verb]:
                return cls(Verb(verb))
            case ["resign", "0" | "1" | "2" | "3" as seat]:
                return cls(Verb.RESIGN, seat=int(seat))
            case ["play" | "take" | "canvas" | "deck" | "discard" as verb, card]:
                return cls(Verb(verb), Card.parse(card))
        raise Unreadable(f"{text[:40]!r} is not a step")


Steps = tuple[Step, ...]
END = Step(Verb.END)
PASS = Step(Verb.PASS)


def parse_steps(texts: Iterable[str]) -> Steps:
    return tuple(Step.parse(text) for text in texts)


def written(steps: Steps) -> list[str]:
    return [str(step) for step in steps]
