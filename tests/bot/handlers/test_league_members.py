"""Joining, leaving and running a league from the chat."""

import pytest
from django.db.transaction import atomic

from games.leagues.models import Fixture, League, Member, Season
from games.leagues.services import rulings, seasons
from games.matches.models import Match
from tests.games.leagues.office import BY


def entered():
    return sorted(Season.objects.latest("pk").entries.values_list("player__name", flat=True))


def test_the_card_counts_those_who_join_by_its_button_or_by_the_link(club):
    club.league([])
    card = club.last(club.group)
    for player in (club.ann, club.bob):
        club.say(player, "/start")
        assert "for season 1" in club.tap(player, "Join", club.group).text
    club.open(club.cat, club.tap(club.cat, "Join", club.group).url)
    assert "3 members" in card.text
    club.tap(club.ann, "Leave", club.group)
    assert "2 members" in card.text
    assert club.last(club.group) is card


def test_a_card_that_is_deleted_or_has_become_the_set_up_is_left_alone(club):
    league = club.league([club.ann])
    club.tap(club.admin, "More options", club.group)
    club.say(club.bob, f"/start league-{league.key}")
    assert club.heard(club.group, "Tap to change")
    club.post(club.ann, "/league")
    club.telegram.delete_message(club.last(club.group))
    club.say(club.cat, f"/start league-{league.key}")
    assert not club.heard(club.group, "Sign-up is open")


def test_someone_banned_from_the_group_is_left_out_of_the_next_season(club):
    club.league([club.ann, club.bob, club.cat])
    club.telegram.leave(club.cat, club.group, banned=True)
    club.post(club.admin, "/league start target=5")
    assert entered() == ["Ann", "Bob"]
    assert club.heard(club.cat, "removed from the league's group")


def test_a_ban_from_the_group_in_mid_season_forfeits_nothing_but_ends_the_membership(club):
    club.league([club.ann, club.bob], "target=5")
    club.telegram.leave(club.bob, club.group, banned=True)
    club.settle()
    assert club.match.status == "running"
    club.post(club.admin, "/league end")
    club.tap(club.admin, "Yes, end it", club.group)
    assert Member.objects.get(player__name="Bob").status == "left"


def test_a_founder_banned_from_the_group_cannot_run_its_league_in_private(club):
    club.league([club.ann, club.bob])
    # As when the bot is not told of it.
    club.group.statuses[club.admin.id] = "kicked"
    club.group.admins.clear()
    assert "no longer an organiser" in club.say(club.admin, "/league start format=ladder")
    assert Season.objects.get().status == "sign-up"


def test_ending_a_ladder_asks_first_though_no_match_is_open(club):
    club.league([club.ann, club.bob], "format=ladder")
    assert "End this season now?" in club.post(club.admin, "/league end")
    assert Season.objects.get().status == "playing"


def test_the_next_seasons_options_can_be_set_in_mid_season(club):
    club.league([club.ann, club.bob], "target=5")
    assert "for the next season" in club.post(club.admin, "/league set format=swiss")
    assert "Start the season" not in club.labels(club.group)
    assert (League.objects.get().setup.format, Season.objects.get().setup.format) == (
        "swiss",
        "round-robin",
    )


def test_tapping_for_a_rated_table_again_and_again_opens_one(club):
    club.league([club.ann, club.bob], "format=ladder")
    club.post(club.ann, "/league")
    for _ in range(8):
        club.tap(club.ann, "Open a rated table", club.group)
    assert Match.objects.count() == 1


@pytest.mark.parametrize("names_its_season", [True, False])
def test_a_yes_to_leaving_season_1_asks_again_in_season_2(club, names_its_season):
    club.league([club.ann, club.bob], "target=5")
    club.say(club.ann, "/league leave")
    message, button = club.find("Yes, leave", club.ann.chat)
    club.post(club.admin, "/league end")
    club.tap(club.admin, "Yes, end it", club.group)
    club.post(club.admin, "/league start target=5")
    club.press(club.ann, message, button.data if names_its_season else button.data[:-2])
    assert Member.objects.get(player__name="Ann").status == "active"
    club.tap(club.ann, "Yes, leave")
    assert Member.objects.get(player__name="Ann").status == "left"


def test_leaving_between_the_rounds_of_a_swiss_asks_first(club):
    club.league(club.friends, "format=swiss days=60")
    atomic(rulings.correct)(Fixture.objects.get(participants__player__name="Ann"), BY, {0: 1, 1: 2})
    assert "out of this season" in club.say(club.ann, "/league leave")
    assert Member.objects.get(player__name="Ann").status == "active"


def test_a_start_button_does_not_start_a_set_up_that_it_did_not_show(club):
    league = club.league([club.ann, club.bob], "")
    seasons.change_setup(league, BY, "format=ladder")
    assert "has changed" in club.tap(club.admin, "Start the season", club.group).text
    assert Season.objects.get().status == "sign-up"
    club.tap(club.admin, "Start the season", club.group)
    assert Season.objects.get().setup.ladder
