"""Every service that changes a league or an account, called by someone who may not."""

import inspect
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.accounts import merging, services, signing_in, verbs
from games.common.refusal import Refusal
from games.leagues.models import Member
from games.leagues.services import (
    asking,
    founding,
    keeping,
    ladder,
    members,
    organisers,
    remarks,
    roster,
    rounds,
    rulings,
    runner,
    seasons,
)
from games.leagues.services.acts import By
from games.leagues.verbs import of_fixtures, of_leagues, of_members, of_rounds, perform, preview
from games.matches import alarms
from games.matches.authority import Actor
from games.players.models import Group, Player
from tests.games.leagues.office import BY, signed_in

# They take a `By` only for the history, from a service that has checked it.
UNDER_ANOTHERS_CHECK = {
    asking.visible_to,
    asking.candidates,
    members.drop,
    organisers.step_down,
    rulings.title_watched,
    services.withdraw,
    services.record,
}
FOR_GROUP_ADMINS = {
    founding.found,
    founding.adopt,
    founding.set_zone,
    seasons.open_sign_up,
    seasons.found,
    seasons.change_setup,
    seasons.start,
    seasons.close,
}


def calls(office):
    """Each service, with all its arguments but the `By`."""
    league, fixture = office.league, office.fixtures()[0]
    current, part, member = fixture.round, fixture.participants.first(), office.member("A")
    invited = Member.objects.create(league=league, status="invited", name="Z")
    later, player = timezone.now() + timedelta(days=99), office.players["A"]
    return {
        seasons.found: {"name": "Mine", "group": Group.objects.create(telegram_id=-2)},
        founding.found: {"name": "Mine", "preset": "cup", "values": {}, "group": league.group},
        founding.adopt: {"league": league, "preset": "cup"},
        founding.set_zone: {"league": league, "zone": "UTC"},
        seasons.change_setup: {"league": league, "words": "days=2"},
        seasons.set_public: {"league": league, "public": True},
        seasons.set_featured: {"league": league, "featured": False},
        seasons.open_sign_up: {"league": league},
        seasons.start: {"league": league},
        seasons.close: {"league": league},
        rounds.swap: {"draft": current, "first": part.entry, "second": part.entry},
        rounds.publish: {"draft": current},
        rounds.extend: {"open_round": current, "deadline": later},
        rounds.close: {"open_round": current},
        runner.close_round: {"current": current},
        rulings.give_time: {"fixture": fixture, "part": part, "hours": 1},
        rulings.give_time_in_all: {"member": member, "hours": 1},
        rulings.pause_all: {"member": member},
        rulings.pause: {"fixture": fixture},
        rulings.forfeit: {"fixture": fixture, "part": part},
        rulings.correct: {"fixture": fixture, "places": {0: 1, 1: 2}},
        rulings.void: {"fixture": fixture},
        rulings.cancel: {"match": fixture.match},
        members.approve: {"member": member},
        members.withdraw: {"member": member},
        members.suspend: {"member": member},
        members.deduct: {"member": member, "points": 1},
        members.substitute: {"member": member, "heir": office.member("B")},
        asking.ask: {"league": league, "players": [office.player("Asked")]},
        keeping.rename: {"league": league, "name": "Other"},
        keeping.link: {"league": league, "group": league.group},
        keeping.hand_over: {"member": member},
        keeping.archive: {"league": league},
        keeping.reopen: {"league": league},
        keeping.announce: {"league": league, "text": "Hello"},
        organisers.add: {"member": member},
        organisers.remove: {"league": league, "player": office.organiser},
        remarks.note: {"league": league, "player": player, "text": "X"},
        remarks.message: {"league": league, "player": player, "text": "X"},
        roster.invite: {"league": league, "entrants": []},
        roster.uninvite: {"member": invited},
        services.ban: {"player": player},
        services.lift_ban: {"player": player},
        services.rename: {"player": player, "name": "X"},
        merging.merge: {"lost": player, "heir": office.player("New")},
    }


def refusal(service, *args, **kwargs):
    with pytest.raises(Refusal) as refused, transaction.atomic():
        service(*args, **kwargs)
    return str(refused.value)


def outsider(office, who):
    if who == "another league's organiser":
        return By(seasons.found(By(office.player("X")), "Other", None).organisers.get())
    if who == "another group's admin":
        return By(office.player("X"), is_admin=lambda group: group.telegram_id == -9)
    if who != "a member":
        organisers.add(office.member("C"), BY)
    if who == "a suspended organiser":
        members.suspend(office.member("C"), BY)
    elif who == "a removed organiser":
        organisers.remove(office.league, BY, office.players["C"])
    elif who == "a banned organiser":
        Player.objects.filter(name="C").update(banned=True)
    elif who == "an organiser put out of the group":
        members.removed_from_group(office.players["C"], office.league.group)
    return By(office.players["C"])


@pytest.fixture
def league(office):
    return office.found("ABC", "", Group.objects.create(telegram_id=-1))


def test_no_service_that_takes_an_actor_is_left_out_of_these_tests(office, league):
    modules = members, organisers, roster, rounds, rulings, runner, seasons, services, merging
    modules += asking, keeping, remarks
    modules += (founding,)
    taking = {
        function
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
        if "by" in inspect.signature(function).parameters
    }
    assert taking == calls(office).keys() | UNDER_ANOTHERS_CHECK


@pytest.mark.parametrize(
    "who",
    [
        "a member",
        "another league's organiser",
        "another group's admin",
        "a suspended organiser",
        "a removed organiser",
        "a banned organiser",
        "an organiser put out of the group",
    ],
)
def test_every_service_refuses(office, league, who):
    by = outsider(office, who)
    for service, arguments in calls(office).items():
        why = refusal(service, by=by, **arguments)
        assert why.startswith(("That is for the", "Only a group admin", "The operator")), service


def test_a_groups_admin_may_only_found_set_up_start_or_end(office, league):
    by = By(office.player("X"), is_admin=lambda _group: True)
    for service, arguments in calls(office).items():
        if service not in FOR_GROUP_ADMINS:
            assert refusal(service, by=by, **arguments).startswith("That is for the"), service
    seasons.close(league, by)
    assert seasons.start(seasons.change_setup(league, by, "days=9"), by).setup.days == 9


def test_no_verb_is_performed_or_previewed_for_a_member(office, league):
    fixture, by = office.fixtures()[0], By(office.players["A"])
    rows = league, fixture, fixture.round, office.member("B"), office.players["B"]
    tables = of_leagues, of_fixtures, of_rounds, of_members, verbs
    for row, table in zip(rows, tables, strict=True):
        for verb in table.VERBS:
            for act in (perform, preview):
                assert refusal(act, verb, row, by).startswith("That is for")


def test_an_organiser_is_not_the_operator(office, league):
    by = By(office.organiser)
    seasons.set_public(league, by, public=True)
    assert "operator" in refusal(seasons.set_featured, league, by, featured=True)
    assert "operator" in refusal(services.ban, office.players["A"], by)
    url = f"/admin/leagues/league/{league.pk}/"
    client = signed_in(office.organiser)
    assert "front page" not in client.get(url).text
    assert client.post(f"{url}do/feature/", {"reason": "x", "confirmed": 1}).status_code == 403


def test_what_players_do_for_themselves_is_closed_to_outsiders(office):
    league = office.found("ABC", "format=ladder")
    (a, b, banned), stranger = office.players.values(), office.player("X")
    table = ladder.open_table(league, a, None, None)
    invited = Member.objects.create(league=league, status="invited", name="Z")
    services.ban(banned, BY)
    for service, *arguments in [
        (members.join, league, banned),
        (members.claim, invited.key, banned),
        (seasons.found, By(banned), "Mine", None),
        (ladder.open_table, league, banned, None, None),
        (ladder.join, table, banned),
    ]:
        assert "banned" in refusal(service, *arguments)
    assert "not a member" in refusal(ladder.join, table, stranger)
    assert "not a member" in refusal(members.leave, league, stranger)
    assert "those who organise" in refusal(signing_in.new_token, a)
    ladder.join(table, b)
    assert "whoever opened" in refusal(ladder.begin, table, Actor(b))
    ladder.begin(table, Actor(a))
    assert "not playing" in refusal(alarms.nudge, table, stranger)
    assert "not playing" in refusal(alarms.claim, table, stranger, turn_step=0)


def test_a_suspended_organiser_loses_the_admin_with_the_session_that_they_have(office, league):
    organisers.add(office.member("A"), BY)
    client, before = signed_in(office.players["A"]), office.member("B")
    members.suspend(office.member("A"), BY)
    sent = {"reason": "x", "confirmed": 1, "points": 5}
    for url in (f"{before.pk}/do/deduct", f"{office.member('A').pk}/do/approve"):
        assert client.post(f"/admin/leagues/member/{url}/", sent).status_code == 404
    assert office.member("A").status == "suspended"


def test_an_organiser_who_is_no_member_can_be_removed_but_never_the_last(office, league):
    assert "Make someone else" in refusal(organisers.remove, league, BY, office.organiser)
    organisers.add(office.member("A"), BY)
    sent = {"player": office.organiser.pk, "reason": "Retired", "confirmed": 1}
    signed_in(office.players["A"]).post(
        f"/admin/leagues/league/{league.pk}/do/remove-organiser/", sent
    )
    assert list(league.organisers.all()) == [office.players["A"]]
    assert "Organiser is no longer an organiser.\n<i>A: Retired" in office.told()["Organiser"]


def test_an_unpublished_fixture_gets_no_result_by_its_address_or_its_service(office, admin_client):
    office.found("AB", "pairings=review")
    (fixture,) = office.fixtures()
    sent = {"seat0": 1, "seat1": 2, "reason": "x", "confirmed": 1}
    page = admin_client.post(f"/admin/leagues/fixture/{fixture.pk}/do/correct/", sent, follow=True)
    assert "cannot be done here now" in page.text
    assert "nothing to rule on" in refusal(rulings.correct, fixture, BY, {0: 1, 1: 2})
    assert not office.fixtures()[0].outcome
