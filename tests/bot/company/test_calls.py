"""How often calls ring, which of their messages stand, and taking one back."""

from datetime import timedelta

import pytest

from games.notices.models import Notice
from tests.bot.delivery.sitting.phone import Phone

MINUTE = timedelta(minutes=1)


def standing(user):
    marks = "Are you in?", "proposes to play", "It is time", "when it is time"
    return [each.text for each in user.chat.messages if any(mark in each.text for mark in marks)]


def test_one_call_rings_in_an_absence_and_two_stand(club, duel):
    matches = [duel() for _ in range(6)]
    club.go_away()
    phone = Phone(club, club.bob)
    for match in matches[:4]:
        club.say(club.ann, f"/now {match}")
    assert phone.sounds == 1
    older, newer = standing(club.bob)
    assert (str(matches[2]) in older, str(matches[3]) in newer) == (True, True)

    club.wait(timedelta(hours=8))
    club.say(club.ann, f"/now {matches[4]}")
    assert phone.sounds == 2
    club.tap(club.bob, "Not now")
    club.go_away()
    club.say(club.ann, f"/now {matches[5]}")
    assert phone.sounds == 3


def test_a_newer_proposal_and_then_its_time_remove_the_older_message(club, trio):
    trio()
    club.go_away()
    phone = Phone(club, club.cat)
    club.say(club.ann, "/now in 20 min")
    club.say(club.bob, "/now in 30 min")
    assert (phone.sounds, standing(club.bob)) == (1, [])
    (proposal,) = standing(club.cat)
    assert "Bob proposes" in proposal
    club.tap(club.ann, "I'll be there")
    club.wait(31 * MINUTE)
    assert (phone.sounds, standing(club.cat)) == (1, [])
    (ring,) = standing(club.ann)
    assert "Also coming: Bob." in ring


def test_a_call_that_gave_way_to_the_hand_does_not_hinder_the_next(club, duel):
    duel()
    club.say(club.ann, "/now")
    club.tap(club.bob, "I'm here")
    club.wait(timedelta(hours=12))
    club.say(club.ann, "/now")
    assert len(standing(club.bob)) == 1
    assert not Notice.objects.exclude(state=Notice.State.SENT).exists()


def test_the_agreed_time_rings_though_a_call_has(club, duel):
    match, other = duel(), duel()
    club.say(club.ann, f"/now in 20 min {match}")
    club.tap(club.bob, "I'll be there")
    club.go_away()
    phone = Phone(club, club.bob)
    club.say(club.ann, f"/now {other}")
    club.wait(21 * MINUTE)
    assert phone.sounds == 2


def test_a_proposer_can_correct_the_time_twice(club, either):
    club.say(club.ann, "/settings zone UTC")
    club.say(club.ann, "/now 8am tomorrow")
    assert "already been proposed" in club.say(club.ann, "/now tomorrow 8:00")
    club.tap(club.bob, "I'll be there")
    club.say(club.ann, "/now 8pm tomorrow")
    (proposal,) = standing(club.bob)
    assert "20:00 UTC.\nThis replaces the earlier time." in proposal
    club.say(club.ann, "/now off")
    assert standing(club.bob) == []
    assert "I have proposed" in club.say(club.ann, "/now 9pm tomorrow")
    assert "can call again in 12\xa0hours." in club.say(club.ann, "/now 10pm tomorrow")
    assert "I have withdrawn" in club.say(club.ann, "/now cancel")


@pytest.mark.parametrize("tapped", [False, True])
def test_a_withdrawal_is_told_to_those_who_said_yes(club, trio, hand, tapped):
    trio()
    club.say(club.ann, "/now in 20 min")
    club.tap(club.bob, "I'll be there")
    assert "no proposed time" in club.say(club.bob, "/now cancel")
    assert "no proposed time" in club.say(club.bob, f"/now cancel {club.match}")
    if tapped:
        club.tap(club.ann, "💬 Table")
        club.tap(club.ann, "Withdraw the time")
    else:
        club.say(club.ann, "/now cancel")
    (told,) = standing(club.bob)
    assert "Ann no longer proposes" in told
    assert standing(club.cat) == []
    assert "🕗" not in hand(club.ann).text
    phone = Phone(club, club.bob)
    club.wait(21 * MINUTE)
    assert phone.posts == []


def test_with_several_proposals_the_proposer_is_asked_which_to_withdraw(club, duel):
    first, second = duel(), duel()
    for match in (first, second):
        club.say(club.ann, f"/now in 20 min {match}")
    assert "Which match?" in club.say(club.ann, "/now cancel")
    club.tap(club.ann, f"{second} Ann")
    (proposal,) = standing(club.bob)
    assert str(first) in proposal


def test_nobody_is_rung_to_play_alone(club, duel):
    duel()
    club.say(club.ann, "/now in 20 min")
    club.tap(club.bob, "I can't")
    club.go_away()
    phone = Phone(club, club.ann)
    club.wait(21 * MINUTE)
    assert phone.sounds == 0
    assert "Nobody else has said yes." in club.last(club.ann).text


def test_someone_out_of_reach_is_not_called_and_costs_no_allowance(club, duel):
    duel()
    club.telegram.block(club.bob)
    club.settle()
    assert "You are shown as here. I can't reach Bob." in club.say(club.ann, "/now")
    assert "can't reach anyone else" in club.say(club.ann, "/now in 20 min")
    assert not club.match.seats.exclude(called_at=None).exists()


def test_the_rest_of_the_table_is_still_called(club, trio):
    trio()
    club.telegram.block(club.bob)
    club.settle()
    assert "I have called Cat. I can't reach Bob." in club.say(club.ann, "/now")
