"""Asking people to join, and a league over the years."""

import pytest
from django.db import transaction

from games.accounts import erasure
from games.common.refusal import Refusal
from games.leagues.models import Act
from games.leagues.services import asking, keeping, members, organisers, seasons
from games.leagues.services.acts import By
from games.matches.models import Match
from games.players.models import Group, GroupMember
from tests.games.leagues.office import BY, take_turn


def refused(service, *args):
    with pytest.raises(Refusal) as refusal, transaction.atomic():
        service(*args)
    return refusal.value.code


def test_an_organiser_can_ask_only_people_of_their_leagues_and_this_group(office):
    group = Group.objects.create(telegram_id=-1)
    league = office.found("A", None, group)
    by = By(office.organiser)
    mate, stranger, other = map(office.player, ["Mate", "Stranger", "Other"])
    GroupMember.objects.create(group=group, player=mate)
    members.join(seasons.found(by, "Second", None), other)
    members.join(seasons.found(By(stranger), "Theirs", None), stranger)
    assert {*asking.candidates(by, league)} == {mate, other, office.organiser}
    assert refused(asking.ask, league, by, [mate, stranger]) == "not-to-be-asked"
    asking.ask(league, by, [mate])
    assert [str(each) for each in league.active_members] == ["A"]


def test_someone_who_is_asked_needs_no_approval_and_someone_who_declines_is_left_alone(office):
    league = seasons.change_setup(office.found("A"), BY, "signup=approve")
    keen, loath = office.player("Keen"), office.player("Loath")
    asking.ask(league, BY, [keen, loath])
    assert members.join(league, keen).status == "active"
    members.leave(league, loath)
    assert refused(asking.ask, league, BY, [loath]) == "not-to-be-asked"
    office.wait(days=31)
    asking.ask(league, BY, [loath])
    assert office.member("Loath").status == "asked"


@pytest.mark.parametrize("answers", [True, False])
def test_whoever_walks_away_in_mid_season_is_in_the_next_only_after_saying_yes(office, answers):
    office.found("ABC", "days=20 gap=9")
    for _turn in range(3):
        for match in Match.objects.filter(status="running"):
            take_turn(match)
    office.finish("BC")
    office.play_promptly("BC", 24 * 7, step=24)
    assert office.league.season.number == 2
    assert office.member("A").status == "asked"
    if answers:
        office.join("A")
    office.wait(days=9)
    entered = sorted(map(str, office.league.season.entries.all()))
    assert entered == (["A", "B", "C"] if answers else ["B", "C"])


def test_a_new_name_reaches_the_matches(office):
    keeping.rename(office.found("AB", ""), BY, " Monday\nLeague ")
    assert (office.league.name, Match.objects.get().league_name) == ("Monday League",) * 2
    assert refused(keeping.rename, office.league, BY, "x" * 61) == "long-name"


def test_only_an_organiser_who_is_an_admin_of_the_group_can_link_it(office):
    league, group = office.found("AB"), Group.objects.create(telegram_id=-1)
    admin = By(office.organiser, is_admin=lambda _group: True)
    assert refused(keeping.link, league, By(office.organiser), group) == "not-admin"
    keeping.link(league, admin, group)
    assert office.league.group == group
    assert refused(keeping.link, league, admin, Group.objects.create(telegram_id=-2)) == "has-group"


def test_an_organiser_who_hands_over_leaves_the_others_in_place(office):
    league = office.found("AB")
    organisers.add(office.member("A"), BY)
    keeping.hand_over(office.member("B"), By(office.organiser))
    assert sorted(map(str, league.organisers.all())) == ["A", "B"]
    assert (
        refused(keeping.hand_over, office.member("B"), By(office.players["B"])) == "unfit-organiser"
    )


def test_an_archived_league_does_nothing_until_it_is_reopened(office):
    league = office.found("AB", "gap=1")
    assert refused(keeping.archive, league, BY) == "in-play"
    office.rule_season()
    keeping.archive(league, BY)
    office.wait(days=2)
    assert office.league.season is None
    assert refused(seasons.start, league, BY) == "archived"
    assert refused(members.join, league, office.player("C")) == "archived"
    keeping.reopen(league, By(office.organiser))
    assert seasons.start(league, BY).entries.count() == 2


def test_an_archived_league_counts_against_the_limit_for_a_month(office):
    office.found("")
    by = By(office.organiser)
    for number in range(organisers.MOST_LEAGUES - 1):
        seasons.found(by, f"League {number}", None)
    keeping.archive(office.league, by)
    assert refused(seasons.found, by, "More", None) == "too-many-leagues"
    office.wait(days=31)
    seasons.found(by, "More", None)
    assert refused(keeping.reopen, office.league, by) == "too-many-leagues"


def test_announcements_are_limited_in_length_and_rate(office):
    league = office.found("AB")
    assert refused(keeping.announce, league, BY, "x" * 1001) == "long-announcement"
    assert refused(keeping.announce, league, BY, " \n\u202e") == "empty-announcement"
    keeping.announce(league, BY, "One\r\n\n\n\nTwo")
    assert Act.objects.latest("pk").reason == "One\n\nTwo"
    assert refused(keeping.announce, league, BY, "One\n\nTwo") == "announced"
    for text in ("x" * 1000, "Three"):
        keeping.announce(league, BY, text)
    assert refused(keeping.announce, league, BY, "Four") == "too-many-announcements"
    office.wait(hours=25)
    keeping.announce(league, BY, "Four")


def test_an_announcement_loses_the_name_of_someone_who_is_forgotten(office):
    keeping.announce(office.found(["Zoë", "Bob"]), BY, "Well played, Zoë and Bob!")
    erasure.forget(office.players["Zoë"])
    assert Act.objects.get(verb="announced").reason == "Well played, … and Bob!"
