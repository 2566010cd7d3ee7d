"""docs/red-seven.md says what the game does."""

import json
import re
from pathlib import Path

from games.core.records import Record
from games.words import WORDS, Square
from tests.games.words.tables import BOX, example

MANUAL = (Path(__file__).parents[3] / "docs" / "red-seven.md").read_text(encoding="utf-8")


def test_the_board_drawn_is_the_built_in_one():
    rows = re.findall(r"^[ 1]\d ((?:[.\d] ){14}[.\d])$", MANUAL, re.MULTILINE)
    drawn = {
        Square(row, column): int(mark)
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks.split())
        if mark != "."
    }
    assert drawn == BOX.bonuses


def test_the_record_shown_replays():
    (text,) = re.findall("```json\n(.*?)```", MANUAL, re.DOTALL)
    record = Record.from_json(json.loads(text), {WORDS.name: WORDS})
    assert record.referee()[-1][1] == example(2)
