"""Who gets in, and what bad requests get."""

import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from bot.miniapp import flood, launch
from games.matches.models import Match
from games.players.models import Player
from tests.bot.miniapp.client import Client, signed

VECTOR = (
    "user=%7B%22id%22%3A5000000000%2C%22first_name%22%3A%22Zo%C3%AB%20%2B%20A%5C%2FB%22%7D"
    "&auth_date=1800000000&start_param=m12&signature=stub"
    "&hash=200783d9009304be0977af23532649f451544884814b999c80220f6e45e73af2"
)
SIGNED_AT = datetime.fromtimestamp(1800000000, UTC)
SECRET = launch.secret_of("1:playground")
CARD = re.compile("[ROYGBIV][1-7]")


@pytest.mark.parametrize(
    ("data", "seconds_later", "user"),
    [
        (VECTOR, 0, 5000000000),
        (VECTOR, 24 * 3600, 5000000000),
        (VECTOR, -60, 5000000000),
        (VECTOR, 24 * 3600 + 1, None),
        (VECTOR, -61, None),
        (VECTOR.replace("m12", "m13"), 0, None),
        (VECTOR.replace("&signature=stub", ""), 0, None),
        (f"start_param=m13&{VECTOR}", 0, None),
        (VECTOR.partition("&hash")[0], 0, None),
        (VECTOR[:-1] + "é", 0, None),
        ("", 0, None),
    ],
)
def test_launch_data_is_checked_as_telegram_signs_it(data, seconds_later, user):
    assert SECRET.hex() == "26aabe02d55c849f2a24499c6bac52a27241438e652a8bea801bd79af2e9b1fa"
    with time_machine.travel(SIGNED_AT + timedelta(seconds=seconds_later), tick=False):
        assert launch.user_of(data, SECRET) == user


def test_data_that_is_forged_old_or_another_bots_gets_no_card_and_is_not_logged(club, duel, caplog):
    match, token = duel(), club.telegram.token
    good = signed(token, club.bob.id)
    old = signed(token, club.ann.id, auth_date=int(match.begun_at.timestamp()) - 25 * 3600)
    forged = good.replace(str(club.bob.id), str(club.ann.id))
    for data in (forged, old, signed("2:another", club.ann.id), ""):
        answer = Client(club, club.ann, data).post("open", match=match.pk, page=match.page_key)
        assert answer.status_code == 401
        assert "open it again from the chat" in answer.text
        assert not CARD.search(answer.text)
    assert "hash=" not in caplog.text


def test_no_number_or_start_parameter_grants_a_seat(club, duel):
    match = duel()
    club.say(club.cat, "/start")
    cat = Client(club, club.cat, signed(club.telegram.token, club.cat.id, start_param=match.pk))
    assert cat.ask("open")["table"] is None
    ticket = Client(club, club.ann).ask("open")["ticket"]
    body = {"match": match.pk, "stepCount": 0, "round": 1, "steps": ["pass"], "text": "Hello"}
    for verb in ("open", "wait", "choices", "move", "line-up", "withdraw", "seen", "say"):
        answer = cat.post(verb, ticket=ticket, **body)
        assert (answer.status_code, set(answer.json())) == (409, {"refused", "code"}), verb
        assert answer.json()["code"] == "not-playing"
    assert club.steps() == []


def test_a_stranger_is_not_stored_and_a_banned_player_is_refused(club, duel):
    duel()
    assert Client(club, club.dan).post("open").json()["code"] == "stranger"
    assert not Player.objects.filter(telegram_id=club.dan.id).exists()
    Player.objects.filter(name="Ann").update(banned=True)
    assert Client(club, club.ann).post("open").json()["code"] == "banned"


def test_a_flood_shuts_out_everything_but_moves(club, duel, monkeypatch):
    monkeypatch.setattr(flood, "MOST", 4)
    monkeypatch.setattr(flood, "WINDOW", 3600)
    duel()
    ann = Client(club, club.ann)
    ann.ask("open")
    assert [ann.post("list").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert Client(club, club.bob).post("open").status_code == 200
    ann.move("play R5", "end")
    assert ann.post("list").status_code == 200


def test_a_repeated_or_stale_move_changes_nothing_and_gives_the_table(club, duel):
    match, ann = duel(), Client(club, club.ann)
    ann.ask("open")
    ann.move("play R5", "end")
    club.say(club.bob, "/play R6")
    for steps in (["play R5", "end"], ["play R7", "end"]):
        answer = ann.post("move", match=match.pk, stepCount=0, steps=steps).json()
        assert (answer["code"], answer["state"]["table"]["stepCount"]) == ("stale", 4)
    assert Match.objects.get().step_count == 4


def test_nonsense_changes_nothing_and_is_never_a_fault(club, duel):
    match, ann = duel(), Client(club, club.ann)
    usual = {"match": match.pk, "stepCount": 0, "round": 1}
    steps = (
        ["resign 1"],
        ["play R5", "end", "pass"],
        ["play I7", "end"],
        [],
        [""],
        ["\0"],
        [1],
        "x",
    )
    bodies = [usual | {"steps": each} for each in (*steps, ["pass"] * 99, ["\ud800"])]
    bodies += [usual | {"steps": ["pass"], "match": each} for each in ("1", -1, 10**30, True, [])]
    for body in bodies:
        for verb in ("move", "line-up", "choices"):
            wanted = (200, 400, 409) if verb == "choices" else (400, 409)
            assert ann.post(verb, **body).status_code in wanted, (verb, body)
    assert ann.post("say", match=match.pk, phrase="nonsense").status_code == 400
    assert ann.post("say", match=match.pk, text="x" * 9000).status_code == 413
    assert ann.post("erase").status_code == 400
    assert club.steps() == []
