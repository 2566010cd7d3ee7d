"""Games from the first deal to the last. The club checks every call for hidden tiles."""

import json
from random import Random

import pytest

from games.matches.replay import exported
from red7site.replay import main as replay_command
from tests.bot.words.conftest import ANN, BOB
from tests.bot.words.players import take_turn


def play_out(club):
    random = Random(7)
    while club.match.status == "running":
        take_turn(club, random)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_is_played_to_its_end_and_no_rack_leaks(club, players, tmp_path, capsys):
    for reader in club.friends[1:players]:  # racks can be checked only in text
        club.say(reader, "/settings pictures off")
    club.begin(*club.friends[:players], options="game=words")
    play_out(club)
    match, record = club.match, exported(club.match)
    assert (match.status, record["game"], len(record["rounds"])) == ("finished", "words", 3)
    assert club.secrecy.tiles_seen > 300
    assert len(club.heard(club.group, "🏁")) == 2
    for player in club.friends[1:players]:
        told = " ".join(call.text or "" for call in club.sends() if call.chat_id == player.id)
        assert all(f"won deal {number}" in told for number in (1, 2))
    for chat in (club.group, *club.friends[:players]):
        assert len(club.heard(chat, "🏆")) == 1
        assert not club.heard(chat, "Your turn ·")
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert replay_command([str(tmp_path / "game.json"), "--json"]) == 0
    final = json.loads(capsys.readouterr().out)
    assert final["scores"] == [seat.score for seat in match.seating]
    assert final["winners"] == [seat.number for seat in match.seating if seat.place == 1]


def test_the_secrecy_check_notices_a_leak(club, auction):
    auction()
    call = [each for each in club.sends() if each.chat_id == club.ann.id][-1]
    call.params["text"] = "♣️ N₃"
    club.telegram.calls.append(call)
    with pytest.raises(AssertionError, match="leaked"):
        club.secrecy.check()


def test_pictures_do_not_depend_on_another_players_rack(club, deal):
    pictures = []
    for ann, bob in (ANN, BOB), (ANN, BOB.replace("NC", "KC").replace("RH", "XH")), (BOB, ANN):
        deal(ann, bob)
        match = club.begin(club.ann, club.bob, options="game=words")
        for player in (club.ann, club.bob):
            club.say(player, f"/hand {match}")
        pictures.append([club.last(each).photo for each in (club.group, club.ann, club.bob)])
    group, ann, bob = (len(set(each)) for each in zip(*pictures, strict=True))
    assert (group, ann, bob) == (1, 2, 3)


def test_one_person_plays_the_computer_with_hints_and_gets_a_review(club):
    club.say(club.ann, "/practice game=words")
    while club.match.status == "running":
        club.tap(club.ann, "Hint")
        assert "💡" in club.last(club.ann).text
        if club.match.rounds.count() == 2 and "Place it" in club.labels(club.ann)[-1]:
            club.say(club.ann, "/skip")
        club.press(club.ann, club.last(club.ann), club.last(club.ann).buttons[-1].data)
    assert club.match.status == "finished"
    assert "Better: " in club.say(club.ann, "/review")
