"""A record of Red7 with its cards and steps read, for other programs."""

from dataclasses import dataclass

from games.core import game, records
from games.core.reading import Json
from games.red7.deal import Deal
from games.red7.game import RED7, match_of
from games.red7.match import Match
from games.red7.notation import read_deal, read_rules, write_deal, write_rules
from games.red7.rules import Rules
from games.red7.steps import Steps, parse_steps, written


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
        """Reads and referees a record's JSON text. Raises BadRecord."""
        return cls.from_json(records.decode(text))

    @classmethod
    def from_json(cls, data: object) -> "Record":
        """Raises BadRecord."""
        read = records.Record.from_json(data, {RED7.name: RED7})
        read.referee()
        rounds = (Round(read_deal(r.deal), parse_steps(r.steps), r.seal) for r in read.rounds)
        return cls(read_rules(read.rules), read.players, tuple(rounds), read.salt)

    def to_json(self) -> Json:
        return self._written().to_json()

    def replay(self) -> Match:
        """Referees every step and gives the final position. Raises BadRecord."""
        return match_of(self._written().referee()[-1][1])

    def _written(self) -> records.Record:
        rounds = (
            game.WrittenRound(write_deal(each.deal), tuple(written(each.steps)), each.seal)
            for each in self.rounds
        )
        return records.Record(RED7, write_rules(self.rules), self.players, tuple(rounds), self.salt)
