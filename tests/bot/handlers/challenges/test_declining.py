import json
from datetime import timedelta

import pytest
from django.db import transaction

from games.accounts import merging, services
from games.leagues.services.acts import By
from games.matches.models import Challenge, Match, Stop
from games.players.models import GroupMember, Player
from tests.bot.handlers.challenges.friends import GAMES, labels, row, seated

OPERATOR = By(account="operator")


def test_banned_blocked_and_stopped_all_read_the_same(club):
    club.post(club.ann, "/new Bob")
    club.tap(club.bob, "Decline")
    club.tap(club.bob, "Stop challenges from Ann")
    club.telegram.block(club.cat)
    Player.objects.filter(name="Dan").update(banned=True)
    names = "Bob", "Cat", "Dan"
    (answer,) = {club.post(club.ann, f"/new@red7bot {n}").replace(n, "X") for n in names}
    assert answer.startswith("X can't be challenged. Name someone else")
    assert Match.objects.count() == 1


class TestDeclining:
    @GAMES
    def test_the_only_invitee_closes_the_table(self, club, game):
        club.post(club.ann, f"/new Dan {game}")
        message, decline = club.find("Decline", club.group)
        assert "/challenges" in club.press(club.dan, message, decline.data).text
        assert "You have declined" in club.press(club.dan, message, decline.data).text
        assert club.last(club.ann).text.startswith("Dan has declined, so table")
        assert (club.match.status, message.buttons) == ("cancelled", [])

    @pytest.mark.parametrize("order", [1, -1])
    def test_the_others_play_on_whoever_answers_first(self, club, order):
        club.say(club.ann, "/new @bob_plays @cat_plays")
        for user, answer in [(club.bob, "Accept"), (club.cat, "Decline")][::order]:
            club.tap(user, answer)
        assert club.heard(club.ann, "Cat has declined. Table")
        assert (club.match.status, seated(club)) == ("running", {club.ann, club.bob})

    def test_nobody_declines_for_another(self, club):
        club.post(club.ann, "/new Bob")
        assert "kept for those" in club.tap(club.cat, "Decline", club.group).text
        assert club.match.status == "lobby"

    def test_whoever_leaves_after_accepting_is_not_waited_for(self, club):
        club.post(club.ann, "/new Bob Cat")
        club.tap(club.bob, "Accept")
        club.tap(club.bob, "Leave")
        assert "You have declined" in club.tap(club.bob, "Accept", club.group).text
        club.tap(club.cat, "Accept")
        assert (club.match.status, seated(club)) == ("running", {club.ann, club.cat})

    @pytest.mark.parametrize("how", ["blocks", "leaves", "is forgotten", "is banned"])
    def test_no_seat_is_kept_for_someone_who_cannot_come(self, club, how):
        club.post(club.ann, "/new Bob")
        if how == "blocks":
            club.telegram.block(club.bob)
        elif how == "leaves":
            club.telegram.leave(club.bob, club.group)
        elif how == "is banned":
            with transaction.atomic():
                services.ban(row(club.bob), OPERATOR)
        else:
            club.say(club.bob, "/forgetme")
            club.tap(club.bob, "Yes, forget me")
        club.settle()
        assert club.match.status == "cancelled"

    def test_a_stop_declines_what_waits_and_can_be_undone(self, club):
        club.post(club.ann, "/new Bob")
        club.say(club.bob, "/challenges")
        club.tap(club.bob, "Stop challenges from Ann")
        assert club.match.status == "cancelled"
        assert "can't be challenged" in club.say(club.ann, "/new @bob_plays")
        club.tap(club.bob, "Allow challenges from Ann")
        club.say(club.ann, "/new @bob_plays")
        assert "Accept" in labels(club.last(club.bob))

    def test_being_forgotten_is_no_way_round_a_stop(self, club):
        club.post(club.ann, "/new Bob")
        club.tap(club.bob, "Decline")
        club.tap(club.bob, "Stop challenges")
        club.say(club.ann, "/forgetme")
        club.tap(club.ann, "Yes, forget me")
        assert "can't be challenged" in club.post(club.ann, "/new@red7bot Bob")


class TestPeace:
    def test_three_challenges_a_day_make_one_sound(self, club):
        club.go_away()
        for _ in range(3):
            club.post(club.ann, "/new@red7bot Bob")
            club.post(club.ann, "/cancel@red7bot")
        assert "enough challenges" in club.post(club.ann, "/new@red7bot Bob")
        invitations = club.heard(club.bob, "This table is closed")
        assert [each.silent for each in invitations] == [False, True, True]
        club.wait(timedelta(days=1))
        club.post(club.ann, "/new@red7bot Bob")
        assert "Accept" in labels(club.last(club.bob))

    def test_an_invitation_is_silent_in_quiet_hours(self, club):
        club.say(club.bob, "/settings zone London")
        club.say(club.bob, "/settings quiet 10-14")
        club.go_away()
        club.post(club.ann, "/new Bob Cat")
        assert (club.last(club.bob).silent, club.last(club.cat).silent) == (True, False)

    def test_changes_to_the_table_only_edit_the_invitation(self, club):
        club.say(club.ann, "/new @bob_plays @cat_plays")
        invitation = club.last(club.bob)
        club.wait(timedelta(hours=2))
        club.tap(club.cat, "Accept")
        assert club.last(club.bob) is invitation
        assert "✅ Cat" in invitation.text

    def test_an_invitation_expires_with_its_lobby(self, club):
        club.post(club.ann, "/new Bob @fay_plays")
        message, accept = club.find("Accept", club.bob.chat)
        club.wait(club.match.timing.lobby_life)
        assert "waited too long" in message.text
        assert not message.buttons + club.table().buttons
        assert "is closed" in club.press(club.bob, message, accept.data).text
        assert not Challenge.objects.filter(username="fay_plays").exists()


class TestPersonalData:
    @pytest.fixture(autouse=True)
    def _bob_stops_ann(self, club):
        club.post(club.ann, "/new Bob")
        club.tap(club.bob, "Decline")
        club.tap(club.bob, "Stop challenges")

    def test_a_stop_is_listed_only_for_whoever_made_it(self, club):
        def data(user):
            club.say(user, "/mydata")
            return json.loads(club.last(user).document.content)

        bob, ann = data(club.bob), data(club.ann)
        assert (bob["groups"], bob["takes no challenges from"]) == (["Friday club"], ["Ann"])
        assert bob["challenges received"] == ann["challenges made"] != []
        assert ann["takes no challenges from"] == []

    def test_forgetting_erases_it(self, club):
        bob = row(club.bob)
        club.say(club.bob, "/forgetme")
        club.tap(club.bob, "Yes, forget me")
        for model in Challenge, Stop, GroupMember:
            assert not model.objects.filter(player=bob).exists()

    def test_a_merge_carries_it(self, club):
        with transaction.atomic():
            merging.merge(row(club.bob), OPERATOR, row(club.dan))
        assert "Dan can't be challenged" in club.post(club.ann, "/new@red7bot Dan")
