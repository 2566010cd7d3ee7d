"""`red7 replay`: referees records. It needs no database and no settings."""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from games.red7.cards import names
from games.red7.computer import Level, choose
from games.red7.errors import BadRecord
from games.red7.history import play_through
from games.red7.match import Match
from games.red7.record import MAX_BYTES, Json, Record, Round
from games.red7.story import story
from games.red7.view import view


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("red7 replay", description="Referee Red7 match records.")
    parser.add_argument(
        "files", metavar="FILE", nargs="+", type=Path, help="a record, or one a line in .jsonl"
    )
    parser.add_argument("--json", action="store_true", help="print each final position as JSON")
    parser.add_argument(
        "--suggest",
        metavar="LEVEL",
        choices=[level.value for level in Level],
        help="with --json, add the turn that a computer would take: %(choices)s",
    )
    options = parser.parse_intermixed_args(arguments)
    if options.suggest and not options.json:
        parser.error("--suggest needs --json")
    refused = False
    for path in options.files:
        for place, text in _records(path):
            try:
                if isinstance(text, BadRecord):
                    raise text
                record = Record.parse(text)
                if options.json:
                    position = summary(record.replay())
                    if options.suggest:
                        position["suggestion"] = _suggestion(record, Level(options.suggest))
                    print(json.dumps(position))
                else:
                    print(*story(record), "", sep="\n")
            except BadRecord as error:
                refused = True
                if options.json:
                    print(json.dumps({"error": f"{place}: {error}"}))
                else:
                    print(f"{place}: {error}", file=sys.stderr)
    return int(refused)


def summary(match: Match) -> Json:
    position = match.position
    return {
        "round": match.round,
        "turn": position.turn,
        "rule": position.rule,
        "leader": position.leader,
        "out": sorted(position.out),
        "hands": [names(hand) for hand in position.hands],
        "palettes": [names(palette) for palette in position.palettes],
        "counting": [names(position.counting(seat)) for seat in range(len(position.hands))],
        "scores": list(match.standing.scores),
        "legal": sorted(map(str, match.legal_steps)),
        "winners": match.winners,
    }


def _suggestion(record: Record, level: Level) -> list[str]:
    *earlier, last = record.rounds
    dealt = replace(record, rounds=(*earlier, Round(last.deal))).replay()
    match, history = play_through(dealt, last.steps)
    if match.position.turn is None:
        return []
    return [str(step) for step in choose(view(match, match.position.turn), history, level, seed=0)]


def _records(path: Path) -> Iterator[tuple[str, bytes | BadRecord]]:
    """Each record's place and text. Never holds more of one than it takes to see it is too big."""
    try:
        with path.open("rb") as file:
            if path.suffix.lower() != ".jsonl" or not file.peek():
                yield str(path), file.read(MAX_BYTES + 1)
                return
            lines = io.TextIOWrapper(file, json.detect_encoding(file.peek()))
            for number, line in enumerate(iter(lambda: lines.readline(MAX_BYTES + 1), ""), 1):
                if line.strip():
                    yield f"{path}, line {number}", line.encode()
                while line and not line.endswith("\n"):
                    line = lines.readline(MAX_BYTES)
    except OSError as error:
        yield str(path), BadRecord(error.strerror)
    except UnicodeError as error:
        yield str(path), BadRecord(f"not Unicode text: {error}")
