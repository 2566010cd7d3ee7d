"""`red7 replay`: referees records. It needs no database and no settings."""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from games.catalogue import GAMES
from games.core.errors import BadRecord
from games.core.game import Level
from games.core.reading import Json
from games.core.records import MAX_BYTES, Record, decode, printable


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("red7 replay", description="Referee match records.")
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
                record = Record.from_json(decode(text), GAMES)
                if options.json:
                    print(json.dumps(_final_position(record, options.suggest)))
                else:
                    print(_story(record))
            except BadRecord as error:
                refused = True
                if options.json:
                    print(json.dumps({"error": f"{place}: {error}"}))
                else:
                    print(f"{place}: {error}", file=sys.stderr)
    return int(refused)


def _final_position(record: Record, level: str | None) -> Json:
    game, state = record.game, record.referee()[-1][1]
    position = game.summary(state)
    if level and (extra := game.missing_extra()):
        raise BadRecord(f'--suggest needs the extra "{extra}" for this game')
    if level:
        position["suggestion"] = []
        if state.turn is not None:
            seen = state.view(state.turn)
            position["suggestion"] = game.choose(seen, state.history, Level(level), seed=0)
    return position


def _story(record: Record) -> str:
    lines = [*record.game.story(list(map(printable, record.players)), record.referee()), ""]
    if record.salt:
        seals = (f"Round {n} is true to its seal {r.seal}" for n, r in enumerate(record.rounds, 1))
        lines += [*seals, ""]
    return "\n".join(lines)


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
