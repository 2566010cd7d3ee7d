"""The group's silent line on a knock-out or a match point."""

from datetime import timedelta

import pytest
from django.db import transaction

from games.core.game import Cause
from games.matches.dealer import Dealer
from games.matches.locking import lock
from games.matches.models import Match
from games.notices.models import Kind
from games.notices.services import waiting
from games.words import Phase
from tests.bot.words.players import movers_view
from tests.bot.words.secrecy import RackSecrecy


def moments(club):
    sent = (call for call in club.sends() if call.chat_id == club.group.id)
    return [call for call in sent if (call.text or "").startswith(("💥", "🎯"))]


def give_up(club):
    mover = club.mover
    club.tap(mover, "Give up")
    club.tap(mover, "Yes, give up")


@pytest.fixture
def four(club, stack, other_ann):
    stack("R5 O7 / V2", "O6 R7 / V1", "R6 B2 / V3", "Y7 I7 / Y4")
    return lambda: club.begin(other_ann, club.ann, club.cat, club.dan)


def test_a_knock_out_is_one_silent_line(club, four):
    match = four()
    give_up(club)
    (line,) = moments(club)
    assert line.text == f"💥 <b>Ann (1)</b> is knocked out of this round of {match}."
    assert club.heard(club.group, "💥")[0].silent


@pytest.mark.parametrize(("minutes", "lines"), [(59, 1), (61, 2)])
def test_a_match_has_at_most_one_an_hour(club, four, minutes, lines):
    four()
    give_up(club)
    club.wait(timedelta(minutes=minutes))
    give_up(club)
    assert len(moments(club)) == lines


def test_a_group_that_does_not_follow_the_match_hears_nothing(club, four):
    four()
    Match.objects.update(followed=False)
    give_up(club)
    assert not moments(club)


def test_a_line_that_has_waited_beyond_its_round_is_dropped(club, four):
    match = four()
    club.stop()
    for _ in range(3):
        with transaction.atomic():
            dealer = Dealer.of(match := lock(match))
            dealer.play(match.mover_seat, ["pass"], Cause.PLAYER)
            dealer.carry_on()
    assert waiting().filter(kind=Kind.MOMENT).exists()
    club.start()
    club.settle()
    assert club.heard(club.group, "🏁")
    assert not moments(club)


def test_a_resignation_is_no_knock_out(club, four):
    four()
    club.say(club.cat, "/resign")
    club.tap(club.cat, "Yes, resign")
    assert not moments(club)


def test_knock_outs_that_end_the_round_are_left_to_its_result(club, stack):
    stack("R7 O7 / V2", "O2 / V1", "O3 / R3")
    club.begin(club.ann, club.bob, club.cat)
    club.say(club.ann, "/play R7")
    assert club.heard(club.group, "🏁")
    assert not moments(club)


def test_a_match_point_is_told_once_in_its_round(club, duel):
    match = duel("target=6")
    club.say(club.ann, "/play R5")
    assert not moments(club)
    club.say(club.bob, "/play R6")
    club.wait(timedelta(hours=2))
    club.say(club.ann, "/play R7")
    assert club.match.status == "running"
    assert [each.text for each in moments(club)] == [f"🎯 Match point for <b>Bob</b> in {match}."]


def test_the_word_game_has_its_match_point_and_its_card(club, other_ann, cards):
    """Nobody places a word, so the declarer makes three tricks in each deal, and no more."""
    club.secrecy = RackSecrecy(club.telegram)
    club.begin(other_ann, club.ann, options="game=words")
    while club.match.status == "running":
        mover, view = club.mover, movers_view(club)
        if view.phase is Phase.PLAY:
            assert len(moments(club)) == (view.round == 3 and view.tricks[0] >= 2)
            club.say(mover, "/skip")
            club.tap(mover, "Place nothing")
        elif mover == other_ann and view.contract is None:
            club.say(mover, "/bid 3C")
            club.tap(mover, "Bid 3")
        else:
            club.tap(mover, "Pass")
    assert [each.text for each in moments(club)] == [
        f"🎯 Match point for <b>Ann (1)</b> in {club.match}."
    ]
    assert [each.points for each in cards[0].rounds] == [1, 1, 2]
    assert (cards[0].best.title, cards[0].best.detail) == ("Best deal: 3", "3 clubs made")
