from datetime import timedelta

import pytest

from games.matches.models import Match
from games.players.models import Player
from tests.bot.handlers.challenges.friends import GAMES, labels, newcomer, played, row, seated


class TestAccepting:
    @GAMES
    def test_the_last_acceptance_deals(self, club, game):
        club.post(club.ann, f"/new @bob_PLAYS {game}, Dan pace=open", mentions=[club.dan])
        assert "Ann challenges you" in club.last(club.dan).text
        assert "kept for those who were challenged" in club.tap(club.cat, "Accept", club.group).text
        club.tap(club.bob, "Accept")
        assert (club.match.status, labels(club.heard(club.bob, "⏳ Dan")[0])) == (
            "lobby",
            ["My matches", "Leave"],
        )
        club.post(club.dan, "/join@red7bot")
        match = club.match
        assert (match.status, match.game, match.pace) == ("running", game, "open")
        assert seated(club) == {club.ann, club.bob, club.dan}
        for user in club.bob, club.dan:
            assert not club.heard(user, "The match has begun")[0].buttons
        assert "has begun. Your hand is" in club.post(club.ann, "/begin@red7bot")

    @GAMES
    def test_a_reply_picks_one_of_two_namesakes(self, club, game):
        other = newcomer(club, "Dan", met=True)
        assert "Several people here are called “dan”" in club.post(club.ann, "/new@red7bot dan")
        assert not Match.objects.exists()
        hello = club.telegram.say(other, club.group, "anyone?")
        club.post(club.ann, f"/new@red7bot game={game}", reply_to=hello)
        assert "kept for those" in club.post(club.dan, "/join@red7bot")
        club.say(other, "/join")
        assert (club.match.status, seated(club)) == ("running", {club.ann, other})

    def test_plain_names_may_have_several_words_and_lack_their_accents(self, club):
        zoe = newcomer(club, "Zoé de Wit", met=True)
        club.post(club.ann, "/new zoe de wit and Bob")
        assert {each.player for each in club.match.challenges.all()} == {row(zoe), row(club.bob)}

    def test_a_second_tap_is_answered_calmly(self, club):
        club.post(club.ann, "/new Bob")
        message, accept = club.find("Accept", club.bob.chat)
        club.press(club.bob, message, accept.data)
        assert "has begun. /hand" in club.press(club.bob, message, accept.data).text

    def test_join_asks_which_of_two_challenges(self, club):
        club.post(club.ann, "/new Bob")
        first = club.match
        club.post(club.cat, "/new Bob")
        assert "Which match?" in club.say(club.bob, "/join")
        club.say(club.bob, f"/join {first.pk}")
        assert [match.status for match in Match.objects.order_by("pk")] == ["running", "lobby"]

    @pytest.mark.parametrize("username", ["fay_plays", None])
    def test_someone_never_met_is_invited_by_the_groups_message(self, club, username):
        fay = newcomer(club, "Fay", username)
        named = "@fay_plays" if username else "Fay"
        club.post(club.ann, f"/new {named}", mentions=[] if username else [fay])
        mention = "@fay_plays" if username else f'<a href="tg://user?id={fay.id}">Fay</a>'
        assert mention in club.table().html
        assert not Player.objects.filter(telegram_id=fay.id).exists()
        club.open(fay, club.tap(fay, "Accept", club.group).url)
        assert (club.match.status, seated(club)) == ("running", {club.ann, fay})

    def test_the_deal_waits_for_a_challenger_who_has_not_opened_the_chat(self, club):
        club.post(club.admin, "/new Bob")
        link = club.find("Open the chat", club.group)[1].url
        club.tap(club.bob, "Accept")
        assert club.match.status == "lobby"
        club.open(club.admin, link)
        assert (club.match.status, seated(club)) == ("running", {club.admin, club.bob})

    def test_the_host_may_begin_without_someone_who_is_slow(self, club):
        club.post(club.ann, "/new Bob Cat")
        club.tap(club.bob, "Accept")
        club.tap(club.ann, "Begin", club.group)
        assert seated(club) == {club.ann, club.bob}
        assert not club.last(club.cat).buttons

    def test_computers_cannot_take_a_kept_seat(self, club):
        club.post(club.ann, "/new Bob Cat")
        club.post(club.ann, "/addbot")
        assert "is full" in club.post(club.ann, "/addbot")

    def test_a_username_goes_with_its_new_holder(self, club):
        club.wait(timedelta(minutes=10))
        club.dan.username, club.bob.username = club.bob.username, None
        club.post(club.dan, "/help@red7bot")
        club.post(club.ann, "/new @bob_plays")
        assert club.match.challenges.get().player == row(club.dan)

    def test_the_table_says_when_a_username_is_unknown(self, club):
        club.post(club.ann, "/new @nobody_here")
        assert "I don't know @nobody_here here yet. Check the spelling" in club.table().text
        assert club.table().text.count("/cancel@red7bot") == 1
        club.post(club.ann, "/cancel@red7bot")
        assert club.match.status == "cancelled"


class TestReplies:
    def test_a_forum_topics_first_message_names_nobody(self, club):
        forum = club.add_group("Forum", forum=True)
        topic = club.telegram.open_topic(forum)
        club.say(club.ann, "/new@red7bot", forum, topic=topic)
        assert "Join" in labels(club.table(forum))

    def test_nor_does_a_reply_to_the_bot(self, club):
        club.post(club.ann, "/new", reply_to=club.last(club.group))
        assert "Join" in labels(club.table())

    def test_an_anonymous_message_cannot_be_challenged(self, club):
        said = club.telegram.say(club.admin, club.group, "hello", sender_chat="admin")
        assert "can't tell who wrote" in club.post(club.ann, "/new@red7bot", reply_to=said)


class TestInPrivate:
    def test_a_stranger_is_never_messaged_nor_shown_to_use_the_bot(self, club):
        gus = newcomer(club, "Gus", "gus_plays", in_group=False, met=True)
        heard = len(gus.chat.messages)

        def answer(name):
            text, match = club.say(club.ann, f"/new @{name}"), club.match
            return text.replace(name, "").replace(str(match), "").replace(match.invitation, "")

        assert answer("nobody_at_all") == answer("gus_plays")
        assert len(gus.chat.messages) == heard
        link = club.last(club.ann).text.split("link on: ")[1].split()[0]
        assert "kept for those" in club.open(club.bob, link)
        club.open(gus, link)
        assert (club.match.status, seated(club)) == ("running", {club.ann, gus})

    def test_someone_who_has_left_the_group_is_a_stranger_again(self, club):
        club.say(club.ann, "/new @bob_plays")
        assert "Ann challenges you" in club.last(club.bob).text
        club.telegram.leave(club.cat, club.group)
        assert "I can't write to @\u2060cat_plays" in club.say(club.ann, "/new @cat_plays")

    @GAMES
    def test_recent_opponents_are_buttons_even_when_they_share_a_name(self, club, game):
        other = newcomer(club, "Dan", met=True)
        first, second = played(club, club.ann, club.dan), played(club, club.ann, other)
        assert "several people called “Dan”" in club.say(club.ann, "/new Dan")
        club.say(club.ann, f"/new game={game}")
        assert labels(club.last(club.ann))[2:4] == [f"⚔ Dan {second}", f"⚔ Dan {first}"]
        message, button = club.find(f"⚔ Dan {first}", club.ann.chat)
        club.press(club.ann, message, button.data)
        assert "already been asked" in club.press(club.ann, message, button.data).text
        club.tap(club.dan, "Accept")
        assert (club.match.status, seated(club)) == ("running", {club.ann, club.dan})


@pytest.mark.parametrize(
    ("names", "told"),
    [
        ("Bob Zed", "I don't know “Zed” here. Check the @username"),
        ("live", "write it as in /new pace=live"),
        ("Bob @ann_plays", "can't challenge yourself. Name someone else"),
        ("Ann", "can't challenge yourself"),
        ("@red7bot", "That is a bot"),
        ("Bob Cat Dan @fay_plays", "challenge up to three"),
        ("Bob pace=slow", "not a choice for pace"),
    ],
)
def test_bad_input_leaves_no_table_and_invites_nobody(club, names, told):
    assert told in club.post(club.ann, f"/new@red7bot {names}")
    assert not Match.objects.exists()
    assert not club.heard(club.bob, "challenges you")
