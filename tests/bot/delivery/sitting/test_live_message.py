from datetime import timedelta
from random import Random

import pytest
from django.db.transaction import atomic

from bot.catalogue import PRESENTERS
from bot.models import Sitting
from bot.playground import Fault
from bot.runtime import transport
from games.accounts.merging import merge
from games.matches import play
from games.matches.models import Match
from games.notices.models import Notice
from games.players.models import Player
from tests.bot.delivery.sitting.phone import Phone, move_unseen
from tests.games.leagues.office import BY

HOUR = timedelta(hours=1)


def resign(club, match, name="Ann"):
    atomic(play.resign)(match, Player.objects.get(name=name))
    club.settle()


def test_a_move_leads_on_to_the_next_turn_with_a_way_back(club, bobs, ann_plays):
    (first, second, _third), bob = matches, _ = bobs(3)
    ann_plays(*matches)
    message = bob.live
    club.say(club.bob, "/play R6", reply_to=message)
    assert not message.visible
    assert (bob.on_show, bob.more) == (second.pk, 1)
    assert bob.live.text.startswith("✓ Against Ann: played ❤️R6.")
    club.tap(club.bob, "‹ Plan vs Ann")
    assert (bob.on_show, bob.more) == (first.pk, 2)
    bob.skip()
    assert bob.on_show == second.pk


def test_a_reply_means_the_match_on_show_and_not_the_one_just_left(club, bobs, ann_plays):
    matches, bob = bobs(3)
    ann_plays(*matches)
    for _ in range(2):
        club.say(club.bob, "/play R6", reply_to=bob.live)
    assert bob.waiting == matches[2:]


def test_the_turn_with_least_time_comes_first(club, bobs, ann_plays):
    (first, second), bob = bobs(2)
    first.seats.filter(player__name="Bob").update(bank=60 * HOUR)
    second.seats.filter(player__name="Bob").update(bank=50 * HOUR)
    club.say(club.bob, "/hand")
    ann_plays(first, second)
    club.go_away()
    assert bob.on_show == second.pk


def test_skip_goes_round_all_that_wait(club, bobs, ann_plays):
    matches, bob = bobs(3)
    ann_plays(*matches)
    seen = []
    for _ in range(7):
        seen.append(bob.on_show)
        bob.skip()
    assert seen == [match.pk for match in matches * 3][:7]
    assert len(bob.posts) == 1


def test_a_skipped_turn_does_not_come_back_after_every_move(club, bobs, ann_plays):
    matches, bob = bobs(3)
    ann_plays(*matches)
    bob.skip()
    bob.take_turn(Random(1))
    assert bob.on_show == matches[2].pk


@pytest.mark.parametrize("waits", [True, False])
def test_a_turn_that_arrives_under_the_finger_changes_only_the_count(club, bobs, ann_plays, waits):
    (first, second), bob = bobs(2)
    if waits:
        ann_plays(first)
    club.say(club.bob, f"/hand {first}")
    before = bob.live.text, bob.live.rows[:-1]
    bob.mark()
    ann_plays(second)
    assert [call.method for call in bob.calls] == ["editMessageReplyMarkup"]
    assert (bob.live.text, bob.live.rows[: len(before[1])], bob.more) == (*before, 1)


def test_a_turn_that_arrives_leaves_a_draft_alone(club, bobs, ann_plays):
    (first, second), bob = bobs(2)
    ann_plays(first)
    club.tap(club.bob, "Give up")
    bob.mark()
    ann_plays(second)
    assert not bob.calls
    club.tap(club.bob, "Back")
    assert (bob.on_show, bob.more) == (first.pk, 1)


def test_a_second_tap_on_a_move_plays_nothing_in_the_next_match(club, duel):
    first, second = duel(), duel()
    ann = Phone(club, club.ann)
    club.tap(club.ann, "R5")
    message, button = club.find("End turn", club.ann.chat)
    answers = [club.press(club.ann, message, button.data).text for _ in range(2)]
    assert answers[1] == "You have already played that turn."
    assert (club.steps(first), club.steps(second)) == (["play R5", "end"], [])
    assert (ann.live, ann.on_show) == (message, second.pk)


def test_a_second_tap_on_the_last_move_of_a_match_keeps_its_result(club, duel):
    first, second = duel("scoring=basic"), duel()
    ann = Phone(club, club.ann)
    club.tap(club.ann, "Give up")
    message, button = club.find("Yes, give up", club.ann.chat)
    club.press(club.ann, message, button.data)
    assert ("Bob wins the match" in message.text, ann.more) == (True, 1)
    ann.skip()
    club.press(club.ann, message, button.data)
    assert club.heard(club.ann, f"Bob wins the match · {first}") == [message]
    assert ann.on_show == second.pk


def test_a_move_that_ends_a_round_shows_that_before_the_next_match(club, duel):
    first, _second = duel(), duel()
    ann = Phone(club, club.ann)
    club.say(club.ann, f"/pass {first}")
    assert (ann.on_show, ann.more, len(ann.posts)) == (first.pk, 1, 1)
    assert "won round 1" in ann.live.text


def test_a_round_lost_while_away_is_one_screen_with_the_new_hand(club, stack):
    stack("R7 O1 / V2", "R1 / Y3")
    stack("O5 O6 / B4", "G5 G6 / V1")
    club.begin(club.ann, club.bob)
    club.go_away()
    bob = Phone(club, club.bob)
    club.say(club.ann, "/play R7")
    (told,) = bob.left_behind
    for part in ("Your turn", "played ❤️R7", "no way to lead", "won round 1", "G6"):
        assert part in told.text


def test_results_wait_in_line_with_the_turns_and_stay(club, bobs, ann_plays):
    (turn, *ended), bob = bobs(4)
    ann_plays(turn)
    for match in ended:
        resign(club, match)
    assert (len(bob.posts), bob.on_show, bob.more) == (1, turn.pk, 3)
    assert bob.onward.text == "3 results ›"
    bob.take_turn(Random(1))
    assert bob.live.text.startswith("✓ Against Ann: played")
    while bob.hands:
        bob.skip()
    assert [each.text.split("\n")[0].split(" · ")[1].split()[0] for each in bob.left_behind] == [
        str(match) for match in ended
    ]


def test_a_result_that_is_counted_can_be_had_before_telegram_has_answered(club, bobs):
    (first, second, _third), bob = bobs(3)
    resign(club, first)
    lost = [Fault(hang=1, applied=True)]
    club.telegram.fault = lambda _, params: (
        lost.pop() if lost and str(params.get("chat_id")) == str(club.bob.id) else None
    )
    atomic(play.resign)(second, Player.objects.get(name="Ann"))
    club.until(lambda: bob.hands, 15)
    assert not club.press(club.bob, bob.live, bob.onward.data).text
    assert club.heard(club.bob, f"You win the match · {second}")


def test_why_takes_a_results_place_and_back_restores_it(club, duel):
    first, _second = duel("scoring=basic"), duel()
    club.say(club.ann, f"/pass {first}")
    result = club.last(club.ann)
    before = result.text, result.rows
    club.tap(club.ann, "Why?")
    assert result.text != before[0]
    club.tap(club.ann, "Back")
    assert (club.last(club.ann), result.text, result.rows) == (result, *before)


def test_a_cancelled_match_gives_way_to_the_next_and_the_last_leaves_no_hand(club, duel):
    matches = duel(), duel()
    ann = Phone(club, club.ann)
    for match, left in zip(matches, ([matches[1].pk], []), strict=True):
        club.post(club.admin, f"/cancel {match}")
        club.tap(club.admin, "Yes, cancel", club.group)
        assert [ann.on_show for _ in ann.hands] == left


def test_someone_who_is_out_follows_the_round_by_silent_edits(club, trio):
    trio()
    club.say(club.ann, "/pass")
    club.go_away()
    ann = Phone(club, club.ann)
    club.say(club.bob, "/play O6")
    assert "Bob: played 🧡O6" in ann.live.text
    assert not ann.posts


def test_a_typed_turn_that_fits_only_the_match_on_show_needs_no_number(club, duel, stack):
    first = duel()
    club.secrecy.check = lambda: None  # The question repeats a card that she typed.
    stack("Y5 O6 / V2", "O5 / Y3")
    second = club.begin(club.ann, club.bob)
    assert "Which match?" in club.say(club.ann, "/play O6")
    assert "Which match?" in club.say(club.ann, "/play Y5")
    club.say(club.ann, "/play R5")
    assert (club.steps(first), club.steps(second)) == (["play R5", "end"], [])


def test_a_deleted_live_message_comes_back_with_the_next_news(club, bobs, ann_plays):
    (first, second), bob = bobs(2)
    ann_plays(first)
    club.telegram.delete_message(bob.live)
    ann_plays(second)
    assert (bob.on_show, bob.more, bob.sounds) == (first.pk, 1, 1)


def test_a_new_hand_is_recorded_while_the_old_ones_deletion_hangs(club, bobs, monkeypatch):
    monkeypatch.setattr(transport, "TO_ANSWER", 60)
    _matches, bob = bobs(1)
    old, hung = bob.live, [Fault(hang=60, applied=True)]
    club.telegram.fault = lambda method, _: (
        hung.pop() if hung and method == "deleteMessage" else None
    )
    club.telegram.say(club.bob, club.bob.chat, "/hand")
    club.until(Sitting.objects.filter(chat=club.bob.id, message_id__gt=old.id).exists, 15)
    club.settle()
    assert (hung, bob.live is old) == ([], False)


def test_a_hand_too_old_to_delete_loses_its_buttons(club, bobs, ann_plays):
    (match,), bob = bobs(1, "pace=open")
    old = bob.live
    club.wait(50 * HOUR)
    ann_plays(match)
    assert (old.text, old.buttons) == (f"↓ Match {match} goes on below.", [])
    assert bob.live is not old


def test_a_stale_button_on_a_stray_hand_leads_to_the_current_one(club, duel):
    match, _other = duel(), duel()
    ann = Phone(club, club.ann)
    stray, button = club.find("R5", club.ann.chat)
    Sitting.objects.update(message_id=None)  # as after a crash between sending and recording
    club.say(club.ann, f"/play R5 {match}")
    club.press(club.ann, stray, button.data)
    assert (stray.visible, ann.on_show) == (False, match.pk)


@pytest.mark.sets_aside
def test_a_match_that_cannot_be_drawn_does_not_hide_the_others(club, bobs, ann_plays, monkeypatch):
    (broken, sound), bob = bobs(2)
    hand = PRESENTERS["red7"].hand
    monkeypatch.setattr(
        PRESENTERS["red7"], "hand", lambda t, c: 1 / (t.match != broken) and hand(t, c)
    )
    ann_plays(broken, sound)
    assert (bob.on_show, bob.sounds) == (sound.pk, 1)
    assert Notice.objects.filter(state="failed", address=club.bob.id, subject=broken.pk).exists()
    club.wait(HOUR)
    assert Match.objects.get(pk=broken.pk).untold_since


def test_a_turn_that_joins_others_runs_its_clock(club, bobs, ann_plays):
    matches, _bob = bobs(2)
    ann_plays(*matches)
    club.wait(5 * HOUR)
    assert [match.time_running // HOUR for match in Match.objects.all()] == [5, 5]


def test_both_games_share_the_sitting(club, duel):
    club.secrecy.check = lambda: None
    cards = duel()
    words = club.begin(club.ann, club.bob, options="game=words")
    ann = Phone(club, club.ann)
    assert (ann.on_show, ann.more) == (cards.pk, 1)
    ann.skip()
    club.tap(club.ann, "Pass")
    assert ann.on_show == cards.pk
    assert ann.live.text.startswith("✓ Against Bob: passed.")
    assert club.steps(words) == ["pass"]


def test_forgetting_leaves_no_sitting(club, duel):
    duel()
    club.say(club.ann, "/forgetme")
    club.press(club.ann, club.last(club.ann), club.last(club.ann).buttons[0].data)
    assert not Sitting.objects.filter(chat=club.ann.id).exists()


def test_eighteen_turns_of_six_matches_leave_one_message(club):
    matches = [club.begin(club.ann, club.bob) for _ in range(6)]
    club.go_away()
    bob, random, turns = Phone(club, club.bob), Random(2), 0
    while turns < 18:
        for match in matches:
            while Match.objects.get(pk=match.pk).mover.name == "Ann":
                move_unseen(match)
        club.wait(4 * HOUR)
        while bob.waiting and turns < 18:
            if "Your turn" not in bob.live.text:
                bob.skip()
            bob.take_turn(random)
            turns += 1
        club.go_away()
    assert len(bob.left_behind) == 1


def test_a_tapped_league_turn_takes_three_calls_and_a_ring_one_more(club):
    players = [*club.friends, *map(club.telegram.add_user, ("Fay", "Gus", "Hal"))]
    club.group.statuses |= {player.id: "member" for player in players}
    club.league(players, "days=40")
    phones, random, rings = [Phone(club, player) for player in players], Random(4), []
    for phone in random.choices(phones, k=10):
        club.wait(HOUR)
        while phone.waiting:
            if "Your turn" not in phone.live.text:
                phone.skip()
            since = len(club.telegram.calls)
            phone.take_turn(random)
            calls = club.sends(since)
            rings.append(sum(call.method == "sendPhoto" for call in calls))
            assert len(calls) <= 3 + rings[-1]
    assert set(rings) == {0, 1}


def test_a_lost_account_is_not_rung_with_its_heirs_hand(club, bobs, ann_plays):
    (match,), bob = bobs(1)
    club.say(club.cat, "/start")
    club.say(club.bob, "/hand")
    ann_plays(match)
    atomic(merge)(Player.objects.get(name="Bob"), BY, Player.objects.get(name="Cat"))
    bob.mark()
    club.wait(HOUR)
    assert not bob.calls
    assert Phone(club, club.cat).on_show == match.pk


def test_the_line_on_the_last_move_goes_with_the_next_move(club, bobs, ann_plays):
    matches, bob = bobs(2)
    ann_plays(*matches)
    for _ in matches:
        bob.take_turn(Random(1))
    assert "Against Ann:" not in bob.live.text


def test_a_live_turn_is_named_while_another_is_on_show(club, bobs, duel, ann_plays):
    (daily,), bob = bobs(1)
    live = duel("pace=live")
    ann_plays(daily)
    club.say(club.bob, "/hand")
    ann_plays(live)
    assert (bob.on_show, bob.onward.text) == (daily.pk, "⏱ Live turn · 1 waiting ›")
    bob.skip()
    assert bob.on_show == live.pk


def test_only_the_latest_reminder_stays_and_a_move_removes_it(club, bobs, ann_plays):
    (match,), bob = bobs(1)
    ann_plays(match)
    for hours in (49, 18):
        club.wait(hours * HOUR)
        assert len(club.heard(club.bob, "waiting for you")) == 1
    assert bob.sounds == 3
    bob.take_turn(Random(1))
    assert not club.heard(club.bob, "waiting for you")


def test_a_rematch_that_is_accepted_at_once_comes_below_the_result(club, duel):
    first = duel("scoring=basic")
    club.say(club.ann, "/pass")
    for player in (club.ann, club.bob):
        club.tap(player, "Rematch")
    for player in (club.ann, club.bob):
        assert Phone(club, player).live is club.last(player)
        assert Phone(club, player).on_show == club.match.pk != first.pk
        assert len(club.heard(player, "the match ·")) == 1
