"""Whole matches as each chat sees them. After changing a screen, run `make playthroughs`."""

import os
from pathlib import Path

import pytest

from games.words import WORDS
from tests.bot.words.conftest import ANN, BOB
from tests.bot.words.secrecy import RackSecrecy
from tests.playthroughs.transcript import Transcript


@pytest.fixture
def compare(club):
    def compare(name, transcript):
        assert club.match.status == "finished"
        path = Path(__file__).with_name(f"{name}.txt")
        if os.environ.get("RECORD_PLAYTHROUGHS"):
            path.write_text(str(transcript), encoding="utf-8")
        recorded = path.read_text(encoding="utf-8")
        assert str(transcript) == recorded, "if the change is meant, run `make playthroughs`"

    return compare


def open_table(club, options, host, *guests):
    seen = Transcript(club, host, *guests)
    seen.say(host, f"/new {options}", club.group)
    for guest in guests:
        seen.say(guest, "/join", club.group)
    seen.tap(host, "Begin", club.group)
    return seen


def test_red7_for_two_with_pictures(club, stack, compare):
    ann, bob = club.ann, club.bob
    stack("R5 O6 G1 / V2", "O5 R6 G4 / Y3", deck="B6 I1")
    stack("R7 B2 / V1", "O2 / Y4")
    seen = open_table(club, "target=7", ann, bob)
    seen.tap(ann, "R5")
    seen.tap(ann, "End turn")
    seen.say(ann, "/play G4")
    seen.say(bob, "/play R6")
    for label in ("Why?", "Cards", "Moves", "Back"):
        seen.tap(ann, label)
    seen.tap(ann, "Give up")
    seen.tap(ann, "Yes, give up")
    seen.say(ann, "/play R7")
    compare("red7-two-players", seen)


def test_red7_for_three_in_text(club, stack, compare):
    ann, bob, cat = players = club.friends[:3]
    for player in players:
        club.say(player, "/settings pictures off")
    stack("R5 O7 G1 / V2", "O6 R7 G4 / V1", "R6 B2 I7 / Y3")
    seen = open_table(club, "scoring=basic", *players)
    seen.say(bob, "/play O6")
    seen.tap(bob, "Line it up")
    seen.say(ann, "/play R5")
    seen.say(cat, "/resign")
    seen.tap(cat, "Yes, resign")
    seen.say(ann, "/play O7")
    seen.say(bob, "/play R7")
    compare("red7-three-players", seen)


def test_red_seven_for_two(club, monkeypatch, compare):
    ann, bob = club.ann, club.bob
    club.secrecy = RackSecrecy(club.telegram)
    monkeypatch.setattr(WORDS, "shuffle", lambda *_: {"racks": [ANN, BOB]})
    seen = open_table(club, "game=words", ann, bob)
    seen.tap(ann, "Pass")
    seen.say(bob, "/bid 3C")
    seen.tap(bob, "Bid 3")
    seen.tap(ann, "Pass")
    seen.tap(bob, "Pass")
    seen.say(ann, "/word H8 across fouet")
    seen.tap(ann, "Place it for")
    seen.tap(bob, "Place nothing")
    seen.tap(bob, "Place nothing")
    while club.match.rounds.count() == 1:
        mover = club.mover
        seen.say(mover, "/skip")
        seen.tap(mover, "Place nothing")
    seen.say(bob, "/settings pictures off")
    seen.say(bob, "/hand")
    seen.say(ann, "/resign")
    seen.tap(ann, "Yes, resign")
    compare("red-seven-two-players", seen)
