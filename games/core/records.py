"""A match of any game written down: record format 1, as docs/records.md describes it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from games.core.errors import BadRecord, Unreadable
from games.core.game import AnyGame, AnyState, WrittenRound
from games.core.reading import Json, at, expect, texts

FORMAT = 1
MAX_BYTES = 1_000_000


def seal(game: AnyGame, deal: Json, salt: str) -> str:
    """Published when the deal is made, and checked once the match's salt is known."""
    return sha256("|".join([salt, *game.piles(deal)]).encode(errors="replace")).hexdigest()[:32]


def decode(text: str | bytes) -> object:
    if len(text) > MAX_BYTES:
        raise BadRecord("the record is larger than 1 MB")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"not JSON: {error}") from None


def printable(text: str) -> str:
    """A record's text must not be able to steer a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


@dataclass(frozen=True, slots=True)
class Record:
    game: AnyGame
    rules: Json
    players: tuple[str, ...]
    rounds: tuple[WrittenRound, ...]
    salt: str = ""  # with it, the rounds' seals are checked

    @classmethod
    def from_json(cls, data: object, games: Mapping[str, AnyGame]) -> "Record":
        """A record that names no game is of the first. Raises BadRecord."""
        with at("record"):
            fields = expect(data, dict, "an object")
        with at("format"):
            if expect(fields.get("format"), int, f"the number {FORMAT}") != FORMAT:
                raise Unreadable(f"unknown; this version reads format {FORMAT}")
        with at("game"):
            name = fields.get("game", next(iter(games)))
            if name not in list(games):
                raise Unreadable(f"expected {' or '.join(map(json.dumps, games))}")
        with at("rules"):
            rules = expect(fields.get("rules", {}), dict, "an object")
        with at("players"):
            players = tuple(texts(fields.get("players")))
        with at("rounds"):
            if not (rounds := expect(fields.get("rounds"), list, "a list")):
                raise Unreadable("expected at least one")
        with at("salt"):
            salt = expect(fields.get("salt", ""), str, "text")
        read = tuple(_read_round(*each) for each in enumerate(rounds, 1))
        return cls(games[name], rules, players, read, salt)

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "game": self.game.name,
            "rules": self.rules,
            "players": list(self.players),
            "rounds": [
                {**played.deal, "steps": list(played.steps)}
                | ({"seal": played.seal} if played.seal else {})
                for played in self.rounds
            ],
        } | ({"salt": self.salt} if self.salt else {})

    def referee(self) -> list[tuple[AnyState, AnyState]]:
        """Each round as it was dealt and as it was left. Raises BadRecord."""
        with at("rules"):
            rules = self.game.read_rules(self.rules)
        rounds: list[tuple[AnyState, AnyState]] = []
        for number, played in enumerate(self.rounds, 1):
            with at(f"round {number}"):
                deal = played.deal
                if self.salt and played.seal != seal(self.game, deal, self.salt):
                    raise Unreadable("the deal does not match its seal")
                dealt = rounds[-1][1].next_round(deal) if rounds else self.game.begin(rules, deal)
                if len(dealt.scores) != len(self.players):
                    raise Unreadable(f"expected a hand for each of {len(self.players)} players")
            state = dealt
            for index, step in enumerate(played.steps, 1):
                with at(f"round {number}, step {index} ({printable(step[:60])})"):
                    state = state.then(step)
            rounds.append((dealt, state))
        return rounds


def _read_round(number: int, data: object) -> WrittenRound:
    with at(f"round {number}"):
        deal = dict(expect(data, dict, "an object"))
        with at("steps"):
            steps = texts(deal.pop("steps", []))
        with at("seal"):
            return WrittenRound(deal, tuple(steps), expect(deal.pop("seal", ""), str, "text"))
