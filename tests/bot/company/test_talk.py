import json
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.db.transaction import atomic

from games.accounts.merging import merge
from games.common.refusal import Refusal
from games.leagues.services.acts import By
from games.players.models import Player
from games.talk import services
from games.talk.models import Mute, Phrase, Remark
from tests.bot.delivery.sitting.phone import Phone

A_WHILE = timedelta(seconds=5)


def resign(club, user, match):
    club.say(user, f"/resign {match}")
    club.tap(user, "Yes, resign")


def test_a_reply_reaches_the_others_hand_by_a_silent_edit(club, either, talk, hand):
    match, *_turns = either
    club.go_away()
    phone, before = Phone(club, club.bob), len(club.telegram.calls)
    assert talk(club.ann, "good luck, friend") == f"💬 Sent to Bob in {match}."
    assert "💬 Ann: good luck, friend" in hand(club.bob).text
    assert [call.method for call in phone.calls] == ["editMessageMedia"]
    assert club.group.id not in {call.chat_id for call in club.sends(before)}


def test_talk_stays_until_its_reader_has_moved_with_it_before_them(club, either, talk, hand):
    _match, anns, bobs = either
    talk(club.ann, "hello there")
    club.wait(A_WHILE)
    club.say(club.ann, anns)
    assert "hello there" in hand(club.bob).text
    club.say(club.bob, bobs)
    assert "hello there" not in hand(club.bob).text


def test_talk_waits_while_a_turn_is_put_together(club, duel, talk, hand):
    duel()
    club.tap(club.ann, "R5")
    phone = Phone(club, club.ann)
    talk(club.bob, "take your time, there is no hurry")
    assert phone.calls == []
    club.wait(A_WHILE)
    club.tap(club.ann, "End turn")
    assert "no hurry" in hand(club.ann).text


def test_talk_of_a_match_not_on_show_waits_for_its_screen(club, duel, talk, hand):
    first, second = duel(), duel()
    club.say(club.bob, f"/hand {second}")
    club.say(club.ann, f"/hand {first}")
    phone = Phone(club, club.bob)
    assert talk(club.ann, f"unlike {second}, this is fun") == f"💬 Sent to Bob in {first}."
    assert phone.calls == []
    assert "this is fun" in club.say(club.bob, f"/hand {first}")


def test_a_reply_that_reads_as_a_turn_is_one(club, duel, talk):
    duel()
    talk(club.ann, "play red 5")
    assert club.steps() == ["play R5", "end"]
    assert not Remark.objects.exists()


def test_a_mistyped_turn_is_never_passed_on(club, either, talk):
    phone = Phone(club, club.bob)
    for text in ("plya R7", "discrad g1", "psas", "H8 acros FOUET", "bdi 4 spades", "pass it, r 7"):
        said = talk(club.ann, text)
        assert "nobody has seen it. For a turn, use your /hand" in said or "/word H8" in said
    assert "/hand" in talk(club.ann, "/plya R7")
    assert not club.last(club.ann).buttons
    assert "nobody has seen it" in club.say(club.ann, "plya red 7")
    assert phone.calls == []
    assert not Remark.objects.exists()


def test_doubtful_words_go_only_on_a_tap(club, either, talk, hand):
    phone = Phone(club, club.bob)
    for text in (
        "fouet",
        "H* fouet",
        "for hearts",
        "R&",
        "playred",
        "rd sevn",
        "feeling blue today",
    ):
        assert f"Nobody has seen “{text}”" in talk(club.ann, text)
    assert phone.calls == []
    club.tap(club.ann, "To Bob")
    assert [each.text for each in Remark.objects.all()] == ["feeling blue today"]
    assert "Ann: feeling blue today" in hand(club.bob).text


def test_a_word_on_ones_own_rack_is_doubted(club, opening, talk):
    opening()
    assert "in case it was meant as a turn" in talk(club.ann, "fouet for me")


def test_the_service_wants_doubt_confirmed_and_takes_no_card_even_so(club, duel):
    match, ann = duel(), Player.objects.get(name="Ann")
    for text, confirmed, code in ("Ru", False, "doubtful"), ("plya R7", True, "spoiler"):
        with pytest.raises(Refusal) as refused:
            atomic(services.say)(match, ann, text, confirmed=confirmed)
        assert refused.value.code == code


def test_plain_talk_goes_at_once_on_ones_own_turn(club, either, talk):
    for text in ("gg", "back in 5", "NICE", "play again?", "bien joué"):
        assert "Sent to Bob" in talk(club.ann, text)


def test_the_speaker_is_told_who_cannot_be_reached(club, trio, talk):
    match = trio()
    club.telegram.block(club.bob)
    club.settle()
    assert f"Sent to Cat in {match}. I can't reach Bob just now." in talk(club.ann, "hello")
    club.telegram.block(club.cat)
    club.settle()
    assert talk(club.ann, "hello there").startswith("I can't reach Bob and Cat")


def test_a_photo_is_not_talk(club, duel, hand):
    duel()
    photo = [{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]
    reply = {"photo": photo, "reply_to_message": hand(club.ann).wire()}
    assert "text only" in club.send(club.ann, club.ann.chat, **reply)


def test_talk_after_a_match_is_on_the_next_screen_until_it_is_seen(club, duel, talk, hand):
    first = duel()
    resign(club, club.bob, first)
    anns, bobs, second = hand(club.ann), hand(club.bob), duel()
    club.say(club.ann, "/hand")
    club.say(club.bob, "well played", reply_to=bobs)
    assert "💬 Bob, after your match: well played" in hand(club.ann).text
    assert f"Sent to Bob in {second}" in talk(club.ann, "thanks")
    assert f"{first} Bob 💬" in club.say(club.ann, "/games")
    club.wait(A_WHILE)
    club.say(club.ann, "/play R5")
    assert "well played" not in hand(club.ann).text
    assert "💬" not in club.say(club.ann, "/games")
    club.say(club.bob, "bye", reply_to=bobs)
    assert "Bob: well played\n💬 Bob: bye" in anns.text


@pytest.mark.parametrize("answers", [True, False])
def test_talk_after_a_match_is_read_by_answering_or_opening_it(club, duel, talk, hand, answers):
    first = duel()
    resign(club, club.bob, first)
    talk(club.bob, "well played")
    result = hand(club.ann)
    assert f"{first} Bob 💬" in club.say(club.ann, "/games")
    if answers:
        club.say(club.ann, "thanks", reply_to=result)
    else:
        club.tap(club.ann, f"{first} Bob 💬")
    assert "Bob: well played" in hand(club.ann).text
    assert "💬" not in club.say(club.ann, "/games")
    duel()
    assert "well played" not in hand(club.ann).text


def test_games_marks_a_running_match_with_unread_talk_unless_it_is_muted(club, duel, talk):
    match = duel()
    talk(club.bob, "hello")
    assert f"{match} Bob 💬" in club.say(club.ann, "/games")
    club.say(club.ann, "/mute")
    club.tap(club.ann, "Mute Bob")
    assert "💬" not in club.say(club.ann, "/games")


def test_a_mistyped_turn_under_an_old_result_is_held_back_too(club, duel, hand):
    resign(club, club.bob, duel())
    result = hand(club.ann)
    assert "Sent to Bob" in club.say(club.ann, "play again? I had a red 7", reply_to=result)
    duel()
    assert "nobody has seen it" in club.say(club.ann, "plya R7", reply_to=result)


def test_bare_words_go_nowhere_without_a_tap_and_once_with_two(club, either, hand):
    match, *_turns = either
    assert "Nobody has seen “good game”" in club.say(club.ann, "good game")
    assert not Remark.objects.exists()
    message, button = club.find(f"To Bob in {match}", club.ann.chat)
    club.press(club.ann, message, button.data)
    assert "already" in club.press(club.ann, message, button.data).text
    assert hand(club.bob).text.count("Ann: good game") == 1


def test_an_old_offer_does_not_send_newer_words(club, duel):
    duel()
    club.say(club.ann, "hello")
    message, button = club.find("To Bob", club.ann.chat)
    club.say(club.ann, "note to self")
    club.press(club.ann, message, button.data)
    assert not Remark.objects.exists()


def test_an_answer_to_a_question_of_the_bots_is_not_talk(club, duel):
    duel()
    club.say(club.ann, "/resign")
    assert "Nobody has seen" in club.say(club.ann, "yes", reply_to=club.last(club.ann))
    assert not Remark.objects.exists()


def test_words_with_no_table_get_a_way_on(club):
    assert "no table to say it to. /help" in club.say(club.ann, "good game")
    club.say(club.ann, "/practice")
    assert "Nobody else" in club.say(club.ann, "hello", reply_to=club.last(club.ann))


def test_a_phrase_is_stored_as_its_code_and_leads_back_to_the_hand(club, either, hand):
    match, *_turns = either
    phone = Phone(club, club.ann)
    club.tap(club.ann, "💬 Table")
    message, button = club.find("Good luck!", club.ann.chat)
    assert club.press(club.ann, message, button.data).text == f"💬 Sent to Bob in {match}."
    assert "just said" in club.press(club.ann, message, button.data).text
    assert list(Remark.objects.values_list("phrase", "text")) == [("luck", "")]
    assert "Ann: Good luck!" in hand(club.bob).text
    assert "Your turn" in hand(club.ann).text
    assert phone.posts == []


def test_talk_after_the_match_reaches_a_result_wherever_it_stands(club, either, duel, hand):
    match, *_turns = either
    resign(club, club.bob, match)
    anns, bobs = hand(club.ann), hand(club.bob)
    club.tap(club.bob, "💬 Table")
    club.tap(club.bob, "Good game!")
    assert "Bob: Good game!" in anns.text
    assert "Rematch" in [button.text for button in bobs.buttons]
    club.begin(club.ann, club.bob, options=f"game={match.game}")
    club.say(club.ann, "/hand")
    phone = Phone(club, club.ann)
    club.say(club.bob, "well played", reply_to=bobs)
    assert "Bob: well played" in anns.text
    assert phone.posts == []
    club.traveller.shift(timedelta(days=8))
    assert "over a week ago" in club.say(club.bob, "still there?", reply_to=bobs)


def test_talk_stays_plain_text_and_names_no_match(club, duel, talk, hand):
    match = duel()
    talk(club.bob, "<b>see</b> evil.com @someone\nand # 99 or #98 &amp;")
    shown = hand(club.ann)
    assert "<b>see</b> evil.com @someone and # 99" in shown.text.replace("\u2060", "")
    assert not {"url", "mention", "hashtag"} & {each["type"] for each in shown.entities}
    assert f"Sent to Bob in {match}" in talk(club.ann, "no thanks")


def test_talk_is_limited_in_length_and_rate(club, duel, talk):
    duel()
    assert "200 characters, and that has 201" in talk(club.bob, "o" * 201)
    for length in range(196, 201):
        assert "Sent" in talk(club.bob, "o" * length)
    assert "a lot of talk" in talk(club.bob, "and more")
    club.go_away()
    assert "Sent" in talk(club.bob, "and more")


def test_talk_without_room_is_counted_on_the_button_until_it_is_read(club, duel, talk, hand):
    duel()
    for letter in "uvwxz":
        talk(club.bob, f"{letter * 3} " * 50)
    read = ""
    while waiting := [b for b in hand(club.ann).buttons if re.match(r"💬 \d", b.text)]:
        assert len(hand(club.ann).text) <= 1024
        club.press(club.ann, hand(club.ann), waiting[0].data)
        read += hand(club.ann).text
        club.tap(club.ann, "Back")
    read += hand(club.ann).text
    assert all(f"{letter * 3} " * 49 in read for letter in "uvwxz")


def test_one_of_two_namesakes_can_be_muted(club, trio, talk, hand):
    club.cat.first_name, club.cat.username = "Bob", None
    trio()
    talk(club.bob, "from the first")
    talk(club.cat, "from the second")
    second = next(line for line in hand(club.ann).text.split("\n") if "the second" in line)
    name = second.removeprefix("💬 ").partition(":")[0]
    assert name != "Bob"
    club.say(club.ann, "/mute")
    club.tap(club.ann, f"Mute {name}")
    assert "Sent to Ann and Bob" in talk(club.cat, "once more")
    assert "from the first" in hand(club.ann).text
    assert "second" not in hand(club.ann).text
    assert "once more" not in hand(club.ann).text
    assert "once more" in hand(club.bob).text


def test_all_talk_can_be_muted_and_shown_again(club, duel, talk, hand):
    duel()
    club.say(club.ann, "/settings")
    club.tap(club.ann, "Table talk")
    club.tap(club.ann, "Mute all")
    phone = Phone(club, club.ann)
    talk(club.bob, "unheard")
    assert phone.calls == []
    club.tap(club.ann, "Show table talk")
    talk(club.bob, "hello again")
    assert "hello again" in hand(club.ann).text


def test_talk_is_listed_by_mydata_and_erased_by_forgetme(club, trio, talk, hand):
    trio()
    talk(club.cat, "a secret of mine")
    club.say(club.cat, "a secret unsent")
    club.say(club.cat, "/mydata")
    data = json.loads(club.last(club.cat).document.content)
    assert [each["said"] for each in data["table talk"]] == ["a secret of mine"]
    assert data["private chat"]["unsent"] == "a secret unsent"
    club.say(club.cat, "/forgetme")
    club.press(club.cat, club.last(club.cat), club.last(club.cat).buttons[0].data)
    assert "a secret" not in str([list(model.objects.values()) for model in apps.get_models()])
    assert "a secret" not in hand(club.ann).text + hand(club.bob).text


def test_a_merge_carries_talk_and_mutes(club, duel, talk):
    duel()
    talk(club.bob, "hello")
    club.say(club.dan, "/start")
    ann, bob, dan = (Player.objects.get(name=name) for name in ("Ann", "Bob", "Dan"))
    atomic(services.mute)(ann, bob, muted=True)
    atomic(merge)(bob, By(account="operator"), dan)
    assert (Remark.objects.get().speaker, Mute.objects.get().speaker) == (dan, dan)


def test_the_service_refuses_a_stranger_and_a_banned_player(club, duel):
    match = duel()
    club.say(club.dan, "/start")
    Player.objects.filter(name="Bob").update(banned=True)
    for name, code in ("Dan", "not-playing"), ("Bob", "banned"):
        with pytest.raises(Refusal) as refused:
            atomic(services.say)(match, Player.objects.get(name=name), Phrase.LUCK)
        assert refused.value.code == code


def test_a_league_can_turn_talk_off(club, talk, hand):
    club.league([club.ann, club.bob], "talk=off")
    assert "has turned table talk off" in talk(club.ann, "hello")
    club.tap(club.ann, "💬 Table")
    labels = [button.text for button in hand(club.ann).buttons]
    assert "Good luck!" not in labels
    assert "In 15 min" in labels


def test_a_reader_without_pictures_gets_talk_and_the_table_as_text(club, either, talk, hand):
    club.say(club.bob, "/settings pictures off")
    club.say(club.bob, "/hand")
    phone = Phone(club, club.bob)
    talk(club.ann, "hello")
    assert "Ann: hello" in hand(club.bob).text
    club.tap(club.bob, "💬 Table")
    assert "At the table" in hand(club.bob).text
    assert {call.method for call in phone.calls} == {"editMessageText"}
