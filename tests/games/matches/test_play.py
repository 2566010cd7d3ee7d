"""Dealing, lined-up turns, votes and endings, through the services alone."""

from datetime import timedelta

import pytest
import time_machine
from django.db import transaction

from games.common.refusal import Refusal
from games.core.records import seal
from games.matches import dealer, endings, lobbies, play, votes
from games.matches.authority import Actor
from games.matches.models import Match, Proposal, Step
from games.matches.options import Options
from games.notices.models import Kind, Notice
from games.players.models import Group, Player
from tests.conftest import NOW, Chance


class Trio:
    """Ann to move, then Bob, then Cat. Each call is a transaction, as in the bot."""

    def __init__(self, options):
        self.group = Group.objects.create(telegram_id=-1, title="Club")
        self.players = self.ann, self.bob, self.cat = [
            Player.objects.create(telegram_id=number, name=name, reach=Player.Reach.OPEN)
            for number, name in enumerate(["Ann", "Bob", "Cat"], 1)
        ]
        lobbies.open_table(self.ann, Options().changed(options), self.group)
        self.do(lobbies.join, self.bob)
        self.do(lobbies.join, self.cat)
        self.do(lobbies.begin, Actor(self.ann))

    @property
    def match(self):
        return Match.objects.get()

    def do(self, service, *arguments, **more):
        with transaction.atomic():
            return service(self.match, *arguments, **more)

    def move(self, player, *steps):
        self.do(play.move, player, steps, step_count=self.match.step_count)

    def line_up(self, player, card):
        self.do(play.line_up, player, [f"play {card}", "end"], round_number=1)

    def refusal(self, service, *arguments, **more):
        with pytest.raises(Refusal) as caught:
            self.do(service, *arguments, **more)
        return caught.value.code


@pytest.fixture
def traveller():
    with time_machine.travel(NOW) as traveller:
        yield traveller


@pytest.fixture
def begin(db, stack, traveller, monkeypatch):
    monkeypatch.setattr(dealer, "CHANCE", Chance(1))

    def begin(options="", cat="R7 B2 I7 / Y3"):
        stack("R5 O7 G1 / V2", "O6 B4 G4 / V1", cat)
        return Trio(options)

    return begin


def causes():
    return list(Step.objects.order_by("number").values_list("text", "cause"))


def told(kind):
    return sorted(Notice.objects.filter(kind=kind).values_list("address", flat=True))


def test_the_first_deal_is_sealed_and_shown_to_every_seat(begin):
    at = begin()
    match, dealt = at.match, at.match.rounds.get()
    assert (match.status, match.mover) == ("running", at.ann)
    assert dealt.seal == seal(match.options.game, dealt.deal, match.salt)
    assert told(Kind.HAND) == [1, 2, 3]


def test_the_end_of_a_round_scores_it_and_deals_the_next(begin):
    at = begin()
    at.move(at.ann, "pass")
    at.move(at.bob, "pass")
    assert [seat.score for seat in at.match.seating] == [0, 0, 3]
    assert (at.match.status, at.match.rounds.count()) == ("running", 2)
    assert told(Kind.RESULT) == [-1]


def test_a_player_with_no_way_to_stay_in_is_not_asked(begin):
    at = begin(cat="R1 / Y3")
    at.move(at.ann, "play R5", "end")
    at.move(at.bob, "play O6", "end")
    assert (causes()[-1], at.match.mover) == (("pass", "forced"), at.ann)


def test_a_move_for_an_earlier_table_is_refused(begin):
    at = begin()
    at.do(play.resign, at.cat)
    assert at.refusal(play.move, at.ann, ["play R5", "end"], step_count=0) == "stale"


def test_lined_up_turns_follow_one_another(begin):
    at = begin()
    at.line_up(at.bob, "O6")
    at.line_up(at.cat, "I7")
    at.move(at.ann, "play R5", "end")
    assert causes()[::2] == [
        ("play R5", "player"),
        ("play O6", "lined-up"),
        ("play I7", "lined-up"),
    ]
    assert at.match.mover == at.ann


def test_a_lined_up_turn_that_would_now_lose_is_not_played(begin):
    at = begin()
    at.line_up(at.bob, "B4")
    at.move(at.ann, "play R5", "end")
    assert (at.match.step_count, at.match.mover) == (2, at.bob)


def test_a_withdrawn_turn_is_not_played(begin):
    at = begin()
    at.line_up(at.bob, "O6")
    assert at.refusal(play.withdraw, at.bob, ["play B4", "end"], round_number=1) == "not-lined-up"
    at.do(play.withdraw, at.bob, ["play O6", "end"], round_number=1)
    at.move(at.ann, "play R5", "end")
    assert at.match.mover == at.bob


def test_plans_and_votes_lapse_with_their_round(begin):
    at = begin()
    at.line_up(at.cat, "I7")
    at.do(votes.agree, at.cat, Proposal.CANCEL)
    at.move(at.ann, "pass")
    at.move(at.bob, "pass")
    assert [(seat.lined_up, seat.votes) for seat in at.match.seating] == [([], [])] * 3


def test_cancelling_takes_every_player(begin):
    at = begin()
    voters = at.ann, at.ann, at.bob, at.cat
    assert [at.do(votes.agree, each, Proposal.CANCEL) for each in voters] == [2, 2, 1, 0]
    assert (at.match.status, at.match.mover) == ("cancelled", None)
    assert told(Kind.PROPOSAL) == [2, 3]


def test_one_refusal_ends_a_proposal(begin):
    at = begin()
    at.do(votes.agree, at.ann, Proposal.CANCEL)
    at.do(votes.decline, at.bob, Proposal.CANCEL)
    assert at.refusal(votes.agree, at.cat, Proposal.CANCEL, answering=True) == "lapsed"


def test_a_proposal_carries_when_its_last_opponent_resigns(begin):
    at = begin()
    for player in (at.ann, at.bob):
        at.do(votes.agree, player, Proposal.CANCEL)
    at.do(play.resign, at.cat)
    assert at.match.status == "cancelled"


def test_all_pause_a_match_and_one_resumes_it(begin):
    at = begin("pace=live")
    for player in at.players:
        assert not at.match.paused
        at.do(votes.agree, player, Proposal.PAUSE)
    assert at.match.paused
    at.do(votes.resume, at.cat)
    assert not at.match.paused


def test_a_match_that_its_mover_has_deserted_is_ended_without_them(begin, traveller):
    at = begin("pace=open")
    traveller.shift(at.match.timing.abandoned_after + timedelta(hours=1))
    assert at.do(votes.agree, at.bob, Proposal.CANCEL) == 0
    assert at.match.status == "abandoned"


def test_those_who_resign_place_below_the_last_to_stay(begin):
    at = begin()
    at.do(play.resign, at.cat)
    assert (at.match.status, at.match.mover) == ("running", at.ann)
    at.do(play.resign, at.ann)
    assert at.match.status == "finished"
    assert [seat.place == 1 for seat in at.match.seating] == [False, True, False]


def test_an_admin_cancels_once_and_everyone_is_told(begin):
    at = begin()
    admin = Actor(at.cat, lambda _group: True)
    at.do(endings.cancel, admin)
    assert [seat.place for seat in at.match.seating] == [None] * 3
    assert at.refusal(endings.cancel, admin) == "ended"
    assert told(Kind.CALLED_OFF) == [-1, 1, 2, 3]
