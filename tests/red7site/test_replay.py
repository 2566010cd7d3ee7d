import hashlib
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.red7 import BadRecord, Record
from red7site.replay import main

ROUND = {
    "hands": ["R7 O3 Y1 G4 B5 I6 V2", "R1 O2 Y3 G5 B6 I7 V4"],
    "palettes": ["B2", "V6"],
    "deck": "G1 Y7 O6",
    "steps": ["play R7", "end", "play O2", "discard V4"],
}
RECORD = {"format": 1, "game": "red7", "players": ["North", "South"], "rounds": [ROUND]}


def with_round(**changes):
    return json.dumps(RECORD | {"rounds": [ROUND | changes]})


@pytest.fixture
def replay(tmp_path, capsys):
    def run(text, *flags, name="match.json", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        status = main([str(tmp_path / name), *flags])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_prints_the_final_position(replay, encoding):
    status, out, _ = replay(json.dumps(RECORD, indent=2), "--json", encoding=encoding)
    position = json.loads(out)
    assert status == 0
    assert position["hands"] == ["I6 B5 G4 O3 V2 Y1", "I7 B6 G5 Y3 R1 G1"]
    assert (position["rule"], position["leader"], position["counting"]) == ("V", 1, ["B2", "O2"])


def test_tells_the_story(replay):
    _, out, _ = replay(with_round(steps=[*ROUND["steps"], "pass"]))
    assert out.strip().splitlines()[5:] == [
        "  The rule is Red; South leads with V6.",
        "  North plays R7.",
        "  South plays O2, discards V4, draws, makes the rule Violet.",
        "  North passes, is out.",
        "  South wins the round and scores 2 (O2). North 0, South 2.",
        "",
        "The next round is to be dealt.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "record: expected an object"),
        (json.dumps(RECORD | {"format": 2}), "format: unknown"),
        (json.dumps(RECORD | {"rules": {"scoring": "hard"}}), "rules: scoring: expected one of"),
        (json.dumps(RECORD | {"rounds": [ROUND, ROUND]}), "round 2: the round before it"),
        (with_round(deck="R7"), "round 1: R7 is dealt twice"),
        (with_round(palettes=["B2 B2", "V6"]), "round 1: palettes: B2 is dealt twice"),
        (with_round(deck="R8"), "round 1: deck: 'R8' is not a card"),
        (with_round(turn=2), "round 1: it cannot be seat 2's turn"),
        (with_round(steps=["play R7", "jump"]), "round 1, step 2 (jump): 'jump' is not a step"),
        (with_round(steps=["play R1"]), "round 1, step 1 (play R1): that card is not in"),
        (with_round(note="x" * 1_000_000), "larger than 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_place(replay, text, message):
    status, out, err = replay(text)
    assert (status, out) == (1, "")
    assert message in err


def test_a_deal_is_checked_against_its_seal(replay):
    text = "pepper|R7 I6 B5 G4 O3 V2 Y1|I7 B6 G5 V4 Y3 O2 R1|B2|V6|G1 Y7 O6"
    sealed = ROUND | {"seal": hashlib.sha256(text.encode()).hexdigest()[:32]}
    honest, stacked = (
        {**RECORD, "salt": "pepper", "rounds": [sealed | {"deck": deck}]}
        for deck in ("G1 Y7 O6", "G1 O6 Y7")
    )
    assert f"true to its seal {sealed['seal']}" in replay(json.dumps(honest))[1]
    assert "round 1: the deal does not match its seal" in replay(json.dumps(stacked))[2]


def test_a_bad_line_does_not_hide_the_others(replay):
    lines = [with_round(), with_round(note="x" * 2_500_000), "", with_round()]
    status, out, _ = replay("\r\n".join(lines), "--json", name="matches.jsonl")
    first, second, third = map(json.loads, out.splitlines())
    assert status == 1
    assert first == third
    assert second["error"].endswith("line 2: the record is larger than 1 MB")


def test_lines_are_read_as_a_windows_shell_saves_them_and_an_empty_file_is_refused(replay):
    text = f"{with_round()}\r\n" * 2
    assert replay(text, name="a.jsonl", encoding="utf-16") == replay(text, name="a.jsonl")
    assert replay("", name="a.jsonl")[0] == 1


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main([str(tmp_path / "gone.json")]) == 1
    assert "gone.json: No such file" in capsys.readouterr().err


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.just("R7"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.sampled_from([*RECORD, "rules", *ROUND, "rule", "turn"]), ANY_JSON)
def test_any_value_anywhere_is_refereed_or_refused(key, value):
    data = RECORD | {"rounds": [ROUND | {key: value}]} | {key: value}
    try:
        record = Record.from_json(data)
        record.replay()
    except BadRecord:
        return
    assert Record.from_json(record.to_json()) == record


def test_any_bytes_in_a_file_are_refereed_or_refused(tmp_path, capsys):
    random, original, path = Random(1), json.dumps(RECORD).encode(), tmp_path / "match.json"
    statuses = set()
    for _ in range(300):
        start = random.randrange(len(original))
        other = random.choice([random.randbytes(random.randrange(5)), b" ", b"\\ud800", b"7"])
        path.write_bytes(original[:start] + other + original[start + random.randrange(3) :])
        statuses |= {main([str(path), "--json"]), main([str(path)])}
        capsys.readouterr()
    assert statuses == {0, 1}
