"""What holds at every moment of seeded random matches."""

import json
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from random import Random

import pytest

from games.core.game import WrittenRound
from games.words import DICTIONARY, WORDS, Direction, Tile
from games.words.contract import team
from games.words.dictionary import Dictionary, NoDictionary
from games.words.squares import beside
from tests.games.words.tables import BOX, after, small_dictionary, wander


@pytest.fixture(scope="module", params=[2, 3, 4])
def matches(request):
    """Three that are played to the end, then two in which players may resign."""
    random = Random(request.param)
    return [list(wander(request.param, random, 0.04 * (n >= 3))) for n in range(5)]


def moments(matches):
    return [match for each in matches for match, _ in each]


def tiles_in(value):
    if isinstance(value, Tile):
        return [value]
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value) if field.name != "box"]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | frozenset):
        return [tile for each in value for tile in tiles_in(each)]
    return []


def stored(played):
    rounds = []
    for _, cause in played:
        if isinstance(cause, str):
            rounds[-1] = replace(rounds[-1], steps=(*rounds[-1].steps, cause))
        else:
            rounds.append(WrittenRound(json.loads(json.dumps(cause))))
    return json.loads(json.dumps(WORDS.write_rules(BOX))), rounds


def test_all_108_tiles_are_accounted_for(matches):
    for played in matches:
        gone = ()
        for match, _ in played:
            table = match.table
            off_board = sum(table.racks + table.lost, () if table.contract else table.dummy)
            everything = [*table.board.values(), *off_board, *match.bags, *gone]
            assert Counter(everything) == Counter(BOX.tiles)
            if match.turn is None:
                gone += off_board


def test_a_match_ends_after_three_deals_of_seven_tricks(matches):
    for played in matches[:3]:
        ends = [match for match, _ in played if match.result]
        assert [sum(match.view(None).tricks) for match in ends] == [7, 7, 7]
        assert ends[-1].bags == ()
        assert ends[-1].scores[ends[-1].places.index(1)] == max(ends[-1].scores) > 0


def test_every_run_on_the_board_is_a_word(matches):
    for played in matches:
        board = played[-1][0].table.board
        runs = {
            tile.letter.join(beside(board, square, direction))
            for square, tile in board.items()
            for direction in Direction
        }
        assert [run for run in runs if len(run) > 1 and run not in DICTIONARY] == []


def test_a_view_holds_no_tiles_but_the_public_ones_and_the_viewers_own(matches):
    for match in moments(matches[2:]):
        table = match.table
        placed = [tile for play in table.plays for tile in play.tiles.values()]
        for seat in (None, *range(match.players)):
            own = []
            if seat in match.staying:
                own = [s for s in team(seat, match.players) if s == seat or s in match.resigned]
            private = [tile for s in own for tile in table.racks[s] + table.lost[s]]
            allowed = [*table.board.values(), *placed, *table.dummy, *private]
            assert Counter(tiles_in(match.view(seat))) == Counter(allowed)


def test_the_history_holds_only_tiles_on_the_board(matches):
    for match in moments(matches):
        assert Counter(tiles_in(match.history)) <= Counter(match.table.board.values())


def test_a_view_does_not_show_which_tiles_a_skip_would_lose(matches):
    for match in moments(matches[:1]):
        racks = tuple(rack[::-1] for rack in match.table.racks)
        turned = replace(match, table=replace(match.table, racks=racks))
        assert turned.view(0) == match.view(0)


@pytest.mark.parametrize("words", [None, ["AH"]], ids=["absent", "different"])
def test_a_stored_match_replays_the_same_whatever_the_dictionary(
    matches, words, monkeypatch, tmp_path
):
    def absent():
        raise NoDictionary

    other = small_dictionary(tmp_path, *words) if words else Dictionary(absent)
    monkeypatch.setattr(DICTIONARY, "__dict__", vars(other))
    assert any(str(cause).endswith("extends") for played in matches for _, cause in played)
    for played in matches:
        rules, rounds = stored(played)
        dealt = WORDS.resume(WORDS.read_rules(rules), rounds)
        left = after(dealt, *rounds[-1].steps)
        assert left == played[-1][0]
        story = list(WORDS.story("ABCD"[: left.players], [(dealt, left)]))
        assert story[-1].endswith("the match.")
