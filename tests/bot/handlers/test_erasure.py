"""After /forgetme, a whole backup holds nothing of the person, and what must last does."""

import gzip
import io
import re

import pytest
from django.db import connection
from django.db.transaction import atomic

from games.accounts import services
from games.accounts.merging import merge
from games.leagues.models import Fixture, League, Member
from games.leagues.services import members, organisers, roster, rulings
from games.leagues.services.acts import By
from games.leagues.sheets import Entrant
from games.players.models import Player
from red7site.backups import archive
from tests.games.leagues.office import BY


@pytest.fixture
def zelda(club):
    user = club.telegram.add_user("Zelda", last_name="Quist", username="zq_secret")
    club.group.statuses[user.id] = "member"
    club.say(user, "/start")
    return user


def forget(club, user):
    club.say(user, "/forgetme")
    return club.tap(user, "Yes, forget me")


def traces(user):
    file = io.BytesIO()
    archive.write(file)
    connection.close()  # The backup has changed how this one begins transactions.
    text = gzip.decompress(file.getvalue()).decode()
    return re.findall(rf"(?i).*(?:zelda|quist|zq_secret|zeldie|(?<![\w.-]){user.id}\b).*", text)


def member(name):
    return Member.objects.get(player__name__startswith=name)


def test_nothing_is_left_after_verbs_reasons_and_a_second_tap(club, zelda, admin_client):
    club.league([zelda, club.ann, club.bob], "target=5")
    organisers.add(member("Zelda"), BY)
    admin_client.post(club.say(zelda, "/admin").split()[-1])
    player = member("Zelda").player
    atomic(rulings.pause)(
        Fixture.objects.filter(participants__player=player)[0], By(player, reason="Zeldie ill")
    )
    members.deduct(member("Zelda"), By(account="operator", reason="Zeldie was rude"), 1)
    members.deduct(member("Ann"), By(account="operator", reason="Rude to @zq_secret, and ZELDA"), 1)
    atomic(services.rename)(player, By(account="operator", reason="Zeldie asked"), "Zelda Q")
    club.say(zelda, "/forgetme")
    assert traces(zelda)
    message, button = club.find("Yes, forget me", zelda.chat)
    for _ in range(2):
        club.telegram.tap(zelda, message, button.data)
    club.settle()
    club.press(zelda, message, button.data)
    club.telegram.block(zelda)
    club.settle()
    assert traces(zelda) == []
    assert League.objects.get().acts.filter(reason="Rude to …, and …").exists()


def test_a_ban_outlasts_the_name(club, zelda):
    atomic(services.ban)(Player.objects.get(telegram_id=zelda.id), BY)
    forget(club, zelda)
    assert traces(zelda) == []
    assert "banned" in club.say(zelda, "/new")
    atomic(services.lift_ban)(Player.objects.get(telegram_id=zelda.id), BY)
    forget(club, zelda)
    assert "banned" not in club.say(zelda, "/new")


def test_a_suspended_member_who_comes_back_forgotten_awaits_approval(club, zelda):
    league = club.league([zelda])
    atomic(members.suspend)(member("Zelda"), BY)
    forget(club, zelda)
    assert traces(zelda) == []
    assert "asked the organisers" in club.say(zelda, f"/start league-{league.key}")
    assert club.heard(club.admin, "was suspended, had their data erased")
    atomic(members.approve)(member("Zelda"), BY)
    club.say(zelda, "/league leave")
    assert "You are in" in club.say(zelda, f"/start league-{league.key}")


def test_the_question_names_the_forfeits_and_who_takes_over(club, zelda):
    club.say(zelda, "/league new Kitchen Table")
    league = League.objects.get()
    for player in (zelda, club.ann, club.bob):
        club.say(player, f"/start league-{league.key}")
    club.say(zelda, "/league start target=5")
    question = club.say(zelda, "/forgetme")
    assert "You leave Kitchen Table, and forfeit your open fixtures" in question
    assert "only organiser, so Ann takes over" in question
    forget(club, zelda)
    assert club.heard(club.ann, "Ann takes over")
    assert "/admin/enter/" in club.say(club.ann, "/admin")


def test_leagues_that_nobody_else_is_in_go_and_the_others_still_count(club, zelda):
    for number in range(10):
        club.say(zelda, f"/league new Zelda {number}" if number < 7 else f"/league new L{number}")
    for league in League.objects.filter(name__startswith="L"):
        club.say(club.ann, f"/start league-{league.key}")
    assert club.say(zelda, "/forgetme").count("is deleted") == 7
    forget(club, zelda)
    assert traces(zelda) == []
    answers = [club.say(zelda, f"/league new Again {number}") for number in range(8)]
    assert "which is the most" in answers[-1]
    assert (League.objects.count(), League.objects.filter(organisers=None).count()) == (10, 0)


def test_the_flood_limit_outlasts_the_name(club, zelda):
    for _ in range(50):
        club.telegram.say(zelda, zelda.chat, "/help")
    forget(club, zelda)
    for _ in range(10):
        club.telegram.say(zelda, zelda.chat, "/help")
    club.settle()
    assert club.heard(zelda, "too much at once")


@pytest.mark.parametrize("change", ["merged", "renamed", "renamed in Telegram"])
def test_a_reason_loses_a_name_that_has_changed_since(club, zelda, change):
    league = club.league([zelda, club.ann])
    atomic(members.suspend)(
        member("Ann"), By(account="operator", reason="Rude to Zelda, @zq_secret")
    )
    player, now = member("Zelda").player, zelda
    if change == "merged":
        now = club.telegram.add_user("Yara")
        club.say(now, "/start")
        atomic(merge)(player, BY, Player.objects.get(name="Yara"))
    elif change == "renamed":
        atomic(services.rename)(player, BY, "Player Nine")
    else:
        zelda.first_name, zelda.last_name, zelda.username = "Yara", "Lund", "yara_l"
    forget(club, now)
    assert league.acts.get(verb="suspended").reason == "Rude to …, …"
    assert traces(now) == []


def test_an_invitation_by_name_alone_goes_with_the_member_who_never_used_it(club, zelda):
    league = club.league([])
    roster.invite(league, BY, [Entrant(2, "Zelda Quist", "", 1), Entrant(3, "Omar Sy", "", 1)])
    club.say(zelda, f"/start league-{league.key}")
    forget(club, zelda)
    assert [str(each) for each in league.members.filter(status="invited")] == ["Omar Sy"]
    assert traces(zelda) == []
