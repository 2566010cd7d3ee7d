"""Turns that are played without asking: several lined up, and the only one."""

from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.core.game import CHOSEN
from games.matches import dealer, play
from games.matches.models import Seat, Step
from games.players.models import Player
from tests.conftest import NOW, Chance
from tests.games.matches.test_play import Trio, causes


@pytest.fixture
def deal(db, stack, monkeypatch):
    """Ann is to move, and R5 will put her in the lead."""
    monkeypatch.setattr(dealer, "CHANCE", Chance(1))

    def begin(bobs="O6 R7 B4 G1 / V1", options=""):
        stack("R5 O7 G2 / V2", bobs, "R6 B2 I7 / Y3")
        return Trio(options)

    with time_machine.travel(NOW):
        yield begin


def plan_of_bob(at):
    return [steps[0].removeprefix("play ") for steps in at.match.seating[1].lined_up]


def test_the_first_safe_turn_is_played_and_the_rest_lapse(deal):
    at = deal()
    for card in ("B4", "R7", "O6"):
        at.line_up(at.bob, card)
    at.move(at.ann, "play R5", "end")
    assert causes()[2:] == [("play R7", "lined-up"), ("end", "lined-up")]
    assert plan_of_bob(at) == []


def test_a_turn_is_lined_up_once_however_often_it_is_sent(deal):
    at = deal()
    for card in ("B4", "R7", "B4", "O6", "O6"):
        at.line_up(at.bob, card)
    assert plan_of_bob(at) == ["B4", "R7", "O6"]


def test_turns_that_do_not_all_fit_are_all_refused(deal):
    at = deal()
    at.line_up(at.bob, "B4")
    three = [[f"play {card}", "end"] for card in ("R7", "O6", "G1")]
    assert at.refusal(play.line_up, at.bob, *three, round_number=1) == "plan-full"
    assert plan_of_bob(at) == ["B4"]


def test_withdrawing_one_turn_keeps_the_others_in_order(deal):
    at = deal()
    for card in ("B4", "R7", "O6"):
        at.line_up(at.bob, card)
    at.do(play.withdraw, at.bob, ["play R7", "end"], round_number=1)
    assert plan_of_bob(at) == ["B4", "O6"]


def opt_in():
    Player.objects.filter(name="Bob").update(plays_only_turn=True)


def test_the_only_turn_waits_for_whoever_has_not_opted_in(deal):
    at = deal("O6 / V1")
    at.move(at.ann, "play R5", "end")
    assert at.match.mover == at.bob


def test_the_only_turn_is_played_and_is_no_sign_of_life(deal):
    at = deal("O6 / V1")
    opt_in()
    Seat.objects.filter(player=at.bob).update(missed_turns=1, bank=timedelta(hours=5))
    at.move(at.ann, "play R5", "end")
    assert causes()[2:] == [("play O6", "only-turn"), ("end", "only-turn")]
    bob = at.match.seating[1]
    assert (bob.missed_turns, bob.bank, bob.seen) == (1, timedelta(hours=5), 0)
    assert not bob.steps.filter(cause__in=CHOSEN).exists()


def test_a_choice_of_turns_is_left_to_the_player(deal):
    at = deal("O6 R7 / V1")
    opt_in()
    at.move(at.ann, "play R5", "end")
    assert at.match.mover == at.bob


def test_once_asked_the_only_turn_stays_theirs(deal):
    at = deal("O6 / V1")
    at.move(at.ann, "play R5", "end")
    opt_in()
    at.do(play.resign, at.cat)
    assert at.match.mover == at.bob


def test_a_turn_lined_up_before_the_upgrade_is_played(transactional_db, deal):
    at = deal()
    call_command("migrate", "matches", "0003", verbosity=0)
    then = MigrationExecutor(connection).loader.project_state(("matches", "0003_sitting")).apps
    then.get_model("matches", "Seat").objects.filter(number=1).update(lined_up=["play R7", "end"])
    call_command("migrate", verbosity=0)
    assert [seat.lined_up for seat in at.match.seating] == [[], [["play R7", "end"]], []]
    at.move(at.ann, "play R5", "end")
    assert causes()[2] == ("play R7", "lined-up")


def test_the_schema_can_be_set_back_for_an_older_backup(transactional_db, deal):
    at = deal("O6 / V1")
    opt_in()
    at.move(at.ann, "play R5", "end")
    at.line_up(at.ann, "O7")
    at.line_up(at.ann, "G2")
    call_command("migrate", "matches", "0003", verbosity=0)
    call_command("migrate", verbosity=0)
    assert at.match.seating[0].lined_up == [["play O7", "end"]]
    assert Step.objects.get(number=2).cause == "forced"
