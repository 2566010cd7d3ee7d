from datetime import timedelta

from games.players.models import Player
from tests.bot.delivery.sitting.phone import Phone

SECOND, HOUR = timedelta(seconds=1), timedelta(hours=1)


def test_six_turns_while_away_are_one_sound_and_one_message(club, bobs, ann_plays):
    matches, bob = bobs(6)
    for match in matches:
        ann_plays(match)
        club.wait(HOUR)
    assert (bob.sounds, len(bob.posts)) == (1, 1)
    assert (bob.on_show, bob.more) == (matches[0].pk, 5)


def test_a_season_begins_with_one_sound(club):
    players = [*club.friends, *map(club.telegram.add_user, ("Fay", "Gus", "Hal"))]
    club.group.statuses |= {player.id: "member" for player in players}
    club.league(players)
    club.go_away()
    phones = [Phone(club, player) for player in players]
    club.post(club.admin, "/league start days=40")
    club.wait(7 * HOUR)
    assert sum(len(phone.waiting) for phone in phones) == 21
    assert {(phone.sounds, len(phone.posts)) for phone in phones} == {(1, 2)}
    assert [phone.more for phone in phones] == [max(len(p.waiting) - 1, 0) for p in phones]


def test_a_turn_rings_again_after_eight_hours(club, bobs, ann_plays):
    matches, bob = bobs(2)
    ann_plays(matches[0])
    club.wait(8 * HOUR)
    assert bob.sounds == 1
    ann_plays(matches[1])
    assert (bob.sounds, bob.on_show, bob.more) == (2, matches[0].pk, 1)


def test_a_silent_turn_rings_once_the_player_has_been_idle_for_a_minute(club, bobs, ann_plays):
    (match,), bob = bobs(1)
    club.say(club.bob, "/settings")
    ann_plays(match)
    club.wait(40 * SECOND)
    club.say(club.bob, "/settings")
    club.wait(40 * SECOND)
    assert bob.sounds == 0
    club.wait(25 * SECOND)
    assert (bob.sounds, bob.live) == (1, club.last(club.bob))
    club.wait(20 * HOUR)
    assert bob.sounds == 1


def test_a_silent_turn_that_was_touched_never_rings(club, bobs, ann_plays):
    (match,), bob = bobs(1)
    club.say(club.bob, "/hand")
    ann_plays(match)
    club.tap(club.bob, "Give up")
    club.wait(20 * HOUR)
    assert bob.sounds == 0


def test_turns_left_over_from_a_sitting_do_not_ring_again(club, bobs, ann_plays):
    matches, bob = bobs(3)
    ann_plays(*matches)
    club.say(club.bob, f"/play R6 {matches[0]}")
    club.wait(20 * HOUR)
    assert (bob.sounds, bob.more) == (1, 1)


def test_each_live_turn_rings_and_comes_first(club, bobs, duel, ann_plays):
    (daily,), bob = bobs(1)
    live = duel("pace=live"), duel("pace=live")
    ann_plays(daily, *live)
    assert (bob.sounds, bob.on_show, bob.more) == (3, live[0].pk, 2)


def test_a_sound_for_every_turn_can_be_asked_for(club, bobs, ann_plays):
    matches, bob = bobs(3)
    Player.objects.filter(name="Bob").update(every_turn_rings=True)
    ann_plays(*matches[:2])
    bob.skip()
    ann_plays(matches[2])
    assert (bob.sounds, bob.on_show, bob.more) == (3, matches[1].pk, 2)


def test_reminders_ring_though_a_turn_has(club, bobs, ann_plays):
    (match,), bob = bobs(1)
    ann_plays(match)
    club.post(club.ann, "/nudge")
    club.wait(49 * HOUR)
    assert bob.sounds == 3


def test_a_turn_in_quiet_hours_rings_as_they_end(club, bobs, ann_plays):
    matches, bob = bobs(2)
    club.say(club.bob, "/settings quiet 11-15")
    club.go_away()
    ann_plays(*matches)
    club.wait(2 * HOUR)
    assert (bob.sounds, bob.more) == (0, 1)
    club.wait(HOUR)
    assert (bob.sounds, bob.more) == (1, 1)


def test_a_turn_after_another_sound_comes_silently_and_rings_eight_hours_on(club, bobs, ann_plays):
    (first, second), bob = bobs(2)
    club.say(club.ann, f"/pause {first}")
    club.wait(HOUR)
    ann_plays(second)
    assert (bob.sounds, bob.live) == (1, club.last(club.bob))
    club.wait(7 * HOUR)
    assert (bob.sounds, bob.on_show) == (2, second.pk)


def test_a_computer_that_has_moved_does_not_ring(club):
    club.say(club.ann, "/practice")
    club.wait(HOUR)
    assert "Your turn" in club.last(club.ann).text
    assert all(each.silent for each in club.heard(club.ann, ""))


def test_a_result_rings_only_when_no_turn_can_need_the_sound(club, bobs):
    matches, bob = bobs(2)
    for match, sounds in zip(matches, (0, 1), strict=True):
        club.say(club.ann, f"/resign {match}")
        club.tap(club.ann, "Yes, resign")
        assert bob.sounds == sounds
    assert len(club.heard(club.bob, "You win the match")) == 2
