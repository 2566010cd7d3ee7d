"""A match written down: record format 1, as docs/records.md describes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from games.red7.cards import Cards, Colour, names, parse_cards
from games.red7.deal import Deal
from games.red7.errors import BadRecord, Red7Error, Unreadable
from games.red7.match import Match
from games.red7.rules import Actions, Ending, Rules, Scoring
from games.red7.seals import seal
from games.red7.steps import Step, Steps

FORMAT = 1
MAX_BYTES = 1_000_000

Json = dict[str, Any]
T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class Round:
    deal: Deal
    steps: Steps = ()
    seal: str = ""


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    players: tuple[str, ...]
    rounds: tuple[Round, ...]
    salt: str = ""  # with it, the rounds' seals are checked

    @classmethod
    def parse(cls, text: str | bytes) -> "Record":
        """Reads a record's JSON text. Raises BadRecord."""
        if len(text) > MAX_BYTES:
            raise BadRecord("the record is larger than 1 MB")
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise BadRecord(f"not JSON: {error}") from None
        return cls.from_json(data)

    @classmethod
    def from_json(cls, data: object) -> "Record":
        """Raises BadRecord."""
        with _at("record"):
            fields = _expect(data, dict, "an object")
        with _at("format"):
            if _expect(fields.get("format"), int, f"the number {FORMAT}") != FORMAT:
                raise Unreadable(f"unknown; this version reads format {FORMAT}")
        with _at("game"):
            if fields.get("game", "red7") != "red7":
                raise Unreadable('expected "red7"')
        with _at("rules"):
            rules = read_rules(fields.get("rules", {}))
        with _at("players"):
            players = tuple(_texts(fields.get("players")))
        with _at("rounds"):
            rounds = _expect(fields.get("rounds"), list, "a list")
        with _at("salt"):
            salt = _expect(fields.get("salt", ""), str, "text")
        return cls(rules, players, tuple(_read_round(*each) for each in enumerate(rounds, 1)), salt)

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "game": "red7",
            "rules": write_rules(self.rules),
            "players": list(self.players),
            "rounds": [
                {**write_deal(played.deal), "steps": [str(step) for step in played.steps]}
                | ({"seal": played.seal} if played.seal else {})
                for played in self.rounds
            ],
        } | ({"salt": self.salt} if self.salt else {})

    def replay(self) -> Match:
        """Referees every step and gives the final position. Raises BadRecord."""
        match = None
        for number, played in enumerate(self.rounds, 1):
            with _at(f"round {number}"):
                if len(played.deal.hands) != len(self.players):
                    raise Unreadable(f"expected a hand for each of {len(self.players)} players")
                deal = played.deal
                if self.salt and played.seal != seal(deal, self.salt):
                    raise Unreadable("the deal does not match its seal")
                match = match.next_round(deal) if match else Match.begin(self.rules, deal)
            for index, step in enumerate(played.steps, 1):
                with _at(f"round {number}, step {index} ({step})"):
                    match = match.apply(step)
        if match is None:
            raise BadRecord("rounds: expected at least one")
        return match


def read_rules(data: object) -> Rules:
    fields, default = _expect(data, dict, "an object"), Rules()
    target = fields.get("target")
    with _at("target"):
        if target is not None and _expect(target, int, "a whole number") < 1:
            raise Unreadable("expected 1 or more")
    return Rules(
        _choice(fields, "scoring", Scoring, default.scoring),
        _choice(fields, "actions", Actions, default.actions),
        _choice(fields, "ending", Ending, default.ending),
        target,
    )


def write_rules(rules: Rules) -> Json:
    chosen = {"scoring": rules.scoring, "actions": rules.actions, "ending": rules.ending}
    target = {"target": rules.target} if rules.target else {}
    return {key: choice.value for key, choice in chosen.items()} | target


def read_deal(fields: Json) -> Deal:
    with _at("hands"):
        hands = _piles(fields.get("hands"))
    with _at("palettes"):
        palettes = _piles(fields.get("palettes"))
    with _at("deck"):
        deck = parse_cards(_expect(fields.get("deck", ""), str, "text"))
    with _at("turn"):
        turn = None if fields.get("turn") is None else _expect(fields["turn"], int, "a seat")
    return Deal(hands, palettes, deck, _choice(fields, "rule", Colour, Colour.RED), turn)


def write_deal(deal: Deal) -> Json:
    fields: Json = {
        "hands": [names(hand) for hand in deal.hands],
        "palettes": [names(palette) for palette in deal.palettes],
        "deck": " ".join(card.name for card in deal.deck),
    }
    if deal.rule is not Colour.RED:
        fields["rule"] = deal.rule.value
    if deal.turn is not None:
        fields["turn"] = deal.turn
    return fields


def _read_round(number: int, data: object) -> Round:
    with _at(f"round {number}"):
        fields = _expect(data, dict, "an object")
        deal = read_deal(fields)
        with _at("steps"):
            texts = _texts(fields.get("steps", []))
        with _at("seal"):
            sealed = _expect(fields.get("seal", ""), str, "text")
    steps = []
    for index, text in enumerate(texts, 1):
        with _at(f"round {number}, step {index}"):
            steps.append(Step.parse(text))
    return Round(deal, tuple(steps), sealed)


def _piles(data: object) -> tuple[Cards, ...]:
    piles = [parse_cards(text) for text in _texts(data)]
    for pile in piles:
        if len(set(pile)) < len(pile):
            raise Unreadable(f"{max(set(pile), key=pile.count)} is dealt twice")
    return tuple(map(frozenset, piles))


def _texts(data: object) -> list[str]:
    wanted = "a list of texts"
    return [_expect(each, str, wanted) for each in _expect(data, list, wanted)]


def _choice(fields: Json, key: str, choices: type[Choice], default: Choice) -> Choice:
    try:
        return choices(fields.get(key, default))
    except ValueError:
        raise Unreadable(f"{key}: expected one of {', '.join(choices)}") from None


def _expect(value: object, kind: type[T], wanted: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise Unreadable(f"expected {wanted}")
    return value


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Red7Error as error:
        raise BadRecord(f"{place}: {error}") from None
