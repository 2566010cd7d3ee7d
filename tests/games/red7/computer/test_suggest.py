import json

import pytest

from games.red7 import Record
from games.red7.computer import Level
from red7site.replay import main
from tests.games.red7.tables import play

FIRST = {"hands": ["R7 O3", "R1 O2"], "palettes": ["B2", "V6"], "steps": ["pass"]}
SECOND = {
    "hands": ["R7 O3 G4", "Y3 O2 I1"],
    "palettes": ["B2", "O6"],
    "deck": "G1 Y7",
    "steps": ["play R7", "end"],
}


def record(*rounds):
    return json.dumps({"format": 1, "players": ["North", "South"], "rounds": rounds})


@pytest.fixture
def suggest(tmp_path, capsys):
    def run(text, level):
        (tmp_path / "match.json").write_text(text)
        assert main([str(tmp_path / "match.json"), "--json", "--suggest", level]) == 0
        return json.loads(capsys.readouterr().out)["suggestion"]

    return run


@pytest.mark.parametrize("level", Level)
def test_suggests_a_whole_turn_and_always_the_same(suggest, level):
    text = record(FIRST, SECOND)
    suggestion = suggest(text, level)
    match = play(Record.parse(text).replay(), ", ".join(suggestion))
    assert match.position.turn == 0
    assert suggest(text, level) == suggestion


def test_suggests_nothing_when_nobody_is_to_move(suggest):
    assert suggest(record(FIRST), "hard") == []


@pytest.mark.parametrize("flags", [["--suggest", "hard"], ["--json", "--suggest", "expert"]])
def test_refuses_a_suggestion_without_json_or_of_no_level(flags, capsys):
    with pytest.raises(SystemExit):
        main(["match.json", *flags])
    assert "--suggest" in capsys.readouterr().err.splitlines()[-1]
