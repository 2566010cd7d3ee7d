"""Founding and filling a league in the admin, its front page, and the cost of its lists."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from bot.models import Update
from games.leagues.admin.verbs import url_of
from games.leagues.models import Act, Fixture, League, Member, Participant, Season
from games.leagues.presets import PRESETS
from games.leagues.services import seasons
from games.leagues.services.acts import By
from games.matches import play
from games.matches.models import Match, Seat
from games.notices.models import Notice
from games.players.models import Group, Player
from tests.games.leagues.office import BY, Desk, signed_in, take_turn
from tests.red7site.browsing import choose, fits

FOUND = "/admin/leagues/league/add/?preset="


def filled_in(client, preset, **changes):
    form = client.get(FOUND + preset).context["form"]
    return {field.name: field.value() or "" for field in form} | {"name": "New"} | changes


@pytest.fixture
def organiser(office):
    office.found(["Ann", "Bob", "Zoé"])
    return signed_in(office.organiser)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_asks_four_things_and_gives_its_set_up(organiser, preset):
    asked = organiser.get(FOUND + preset).text.split("More options")[0]
    assert asked.count('class="form-row"') == 4
    organiser.post(FOUND + preset, filled_in(organiser, preset))
    assert League.objects.get(name="New").setup == PRESETS[preset].setup


def test_more_options_are_taken_and_the_start_is_in_the_leagues_zone(organiser):
    sent = {"game": "words", "signup": "approve", "zone": "Tokyo", "starts_at": "2027-05-01T09:00"}
    organiser.post(FOUND + "cup", filled_in(organiser, "cup", **sent))
    league = League.objects.get(name="New")
    assert (league.setup.match.game.name, league.setup.signup) == ("words", "approve")
    assert league.season.starts_at == datetime(2027, 5, 1, tzinfo=UTC)


def test_a_form_sent_twice_founds_one_league(organiser):
    sent = filled_in(organiser, "ladder", nonce="one")
    organiser.post(FOUND + "ladder", sent)
    assert "already done" in organiser.post(FOUND + "ladder", sent, follow=True).text
    assert League.objects.filter(name="New").count() == 1


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("starts_at", "2027-02-30T12:00", "valid date"),
        ("starts_at", "2020-01-01T12:00", "in the past"),
        ("zone", "Atlantis", "know the time zone"),
        ("points", "0,6", "falling from first"),
    ],
)
def test_bad_input_is_refused_with_its_reason_and_stays_typed(organiser, field, typed, reason):
    page = organiser.post(FOUND + "monthly", filled_in(organiser, "monthly", **{field: typed})).text
    assert reason in page
    assert f'value="{typed}"' in page
    assert 'value="New"' in page
    assert ('class="fold" open' in page) == (field == "points")
    assert League.objects.count() == 1


def test_an_unknown_preset_is_refused_with_the_known_ones(organiser):
    assert "not a kind of league" in organiser.get(FOUND + "sprint").text


def test_an_organiser_finds_and_adds_only_people_whom_they_may_see(office, organiser):
    stranger, (ann, _bob, zoe) = office.player("Zoe Stranger"), office.players.values()
    Player.objects.filter(pk=zoe.pk).update(folded="zoe")
    league = seasons.found(By(office.organiser), "Second", None)
    url = f"/admin/leagues/league/{league.pk}/do/add/"
    page = organiser.post(url, {"q": "ZOE", "search": "", "players": [ann.pk]}).text
    assert f'value="{ann.pk}" checked' in page
    assert ("Zoé" in page, "Bob" in page, "Stranger" in page) == (True, False, False)
    page = organiser.post(url, {"players": [stranger.pk], "confirmed": 1}).text
    assert "Stranger" not in page
    assert not league.members.exists()
    organiser.post(url, {"players": [ann.pk, zoe.pk], "confirmed": 1})
    assert {*league.members.values_list("player", "status")} == {
        (ann.pk, "asked"),
        (zoe.pk, "asked"),
    }


def test_a_league_is_kept_from_its_page(office, organiser):
    desk, league = Desk(organiser), office.league
    assert (
        "&lt;b&gt;Hello"
        in organiser.post(url_of(league, "verb", "announce"), {"text": "<b>Hello"}).text
    )
    desk.do(league, "announce", text="Hello")
    desk.do(league, "rename", name="Masters")
    desk.do(league, "zone", zone="Tokyo")
    archived = desk.do(league, "archive")
    assert (office.league.name, office.league.time_zone) == ("Masters", "Asia/Tokyo")
    assert Act.objects.get(verb="announced").reason == "Hello"
    assert re.findall(r"/do/([a-z-]+)/", archived) == ["reopen"]
    assert not organiser.get("/admin/").context["leagues"]


def tick(client, action, *members):
    sent = {"action": action, "index": 0, "_selected_action": [each.pk for each in members]}
    return client.post("/admin/leagues/member/", sent, follow=True)


def test_a_bulk_verb_has_one_preview_and_passes_over_those_it_does_not_fit(office, organiser):
    ann, bob, zoe = map(office.member, office.players)
    Member.objects.filter(pk__in=[ann.pk, bob.pk]).update(status="pending")
    desk = Desk(organiser)
    desk.url = tick(organiser, "approve", ann, bob, zoe).redirect_chain[-1][0]
    shown = desk._send({"reason": "Welcome"})
    for line in ("Ann is admitted", "Bob is admitted", "does not apply to: Zoé"):
        assert line in shown
    assert office.league.active_members.count() == 1
    desk.confirm()
    assert "already done" in desk.confirm()
    assert office.league.active_members.count() == 3
    assert Act.objects.filter(verb="approved", reason="Welcome").count() == 2


def test_a_bulk_verb_reaches_no_member_of_another_league(office, organiser):
    other = seasons.found(By(office.player("X")), "Other", None)
    theirs = Member.objects.create(league=other, player=office.player("Secret"), status="active")
    for league in (office.league, other):
        url = f"/admin/leagues/league/{league.pk}/members/suspend/?members={theirs.pk}"
        assert "Secret" not in organiser.post(url, {"reason": "x", "confirmed": 1}).text
    assert other.active_members.exists()


def test_dates_are_in_the_readers_zone_or_else_the_leagues(office, organiser):
    seasons.open_sign_up(office.league, BY, datetime(2027, 5, 1, 12, tzinfo=UTC))
    League.objects.update(time_zone="Asia/Tokyo")
    pages = "/admin/", f"/admin/leagues/league/{office.league.pk}/change/"
    assert all("21:00" in organiser.get(url).text for url in pages)
    Player.objects.update(time_zone="Europe/Paris")
    assert all("14:00" in organiser.get(url).text for url in pages)
    assert timezone.get_current_timezone_name() == "UTC"


def test_the_operator_gets_plots_and_queues_that_unfold_when_unhealthy(office, admin_client):
    office.found("ABC", "")
    office.shift(weeks=1)
    admin_client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
    response = admin_client.get("/admin/")
    people, matches = ([bar.count for bar in plot.bars] for plot in response.context["plots"])
    assert people == matches == [*[0] * 10, 3, 0]
    assert "Week of 22 March: 3" in response.text
    assert 'id="queues">' in response.text
    Notice.objects.create(address=1, kind="reply", state="failed")
    assert 'id="queues" open' in admin_client.get("/admin/").text
    own = signed_in(office.organiser).get("/admin/").text
    assert "By week" not in own
    assert "queues" not in own


def crowd(office, size):
    """That many rows for every list, in one large league and many small ones."""
    league, first = office.found([]), Player.objects.count() + 1
    players = Player.objects.bulk_create(
        Player(name=f"P{n}", telegram_id=first + n, reach="blocked") for n in range(size)
    )
    Member.objects.bulk_create(Member(league=league, player=p, status="active") for p in players)
    seasons.start(seasons.change_setup(league, BY, "format=swiss"), BY)
    Participant.objects.update(place=1)
    Fixture.objects.update(outcome="ruling", decided_at=timezone.now())
    groups = Group.objects.bulk_create(Group(telegram_id=-p.telegram_id) for p in players)
    small = League.objects.bulk_create(
        League(name=f"L{g.pk}", group=g, setup_words=league.setup_words) for g in groups
    )
    office.organiser.organises.add(*small)
    Season.objects.bulk_create(Season(league=each, number=1) for each in small)
    Act.objects.bulk_create(
        Act(league=league, verb="void", fixture=each, by=players[0])
        for each in Fixture.objects.filter(round__season__league=league)
    )
    pairs = list(zip(small, players, strict=True))
    Member.objects.bulk_create(Member(league=one, player=p, status="active") for one, p in pairs)
    Act.objects.bulk_create(Act(league=one, verb="joined", about=p) for one, p in pairs)
    Act.objects.create(league=league, verb="void", fixture=Fixture.objects.latest("pk"))
    matches = Match.objects.bulk_create(
        Match(game="red7", opener=p, rules={}, group=one.group, pace="daily") for one, p in pairs
    )
    Seat.objects.bulk_create(Seat(match=each, player=each.opener, number=0) for each in matches)
    Notice.objects.bulk_create(Notice(address=p.pk, kind="reply") for p in players)
    Update.objects.bulk_create(Update(key=f"k{p.pk}", kind="message") for p in players)
    User.objects.bulk_create(User(username=f"u{p.pk}") for p in players)
    return league


def test_every_list_takes_as_many_queries_for_a_thousand_rows_as_for_ten(office, admin_client):
    lists = [f"{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]
    counts = []
    for size in (10, 1000):
        league = crowd(office, size)
        pages = {
            "front": "",
            "league": f"leagues/league/{league.pk}/change/",
            "round": f"leagues/round/{league.season.current_round.pk}/change/",
            "add": f"leagues/league/{League.objects.latest('pk').pk}/do/add/",
            "search": "leagues/member/?q=p&activity=inactive",
        } | {each: each for each in lists}
        counts.append({})
        for who, client in (("operator", admin_client), ("organiser", signed_in(office.organiser))):
            for name, page in pages.items():
                connection.queries_log.clear()
                with CaptureQueriesContext(connection) as queries:
                    status = client.get(f"/admin/{page}").status_code
                assert status == 200 or (who, status) == ("organiser", 403), page
                counts[-1][who, name] = len(queries)
    assert counts[0] == counts[1]


def test_a_monthly_league_is_founded_filled_and_run_for_two_seasons_with_a_no_show(
    club, page, request
):
    """Dan accepts, and never moves."""
    # Under Playwright's event loop this thread gets a connection of its own.
    club.league(club.friends)
    page.set_viewport_size({"width": 390, "height": 844})

    def press(button):
        assert fits(page)
        page.get_by_role("button", name=button).click()

    def open_admin():
        page.goto(club.say(club.admin, "/admin").split()[-1])
        press("Sign in as Eve")
        page.wait_for_url("**/admin/")
        assert fits(page)

    def wait_until(moment):
        club.wait(moment - timezone.now() + timedelta(minutes=1))

    def play_the_others():
        """Each makes a move where they can. In a match without Dan, the mover then resigns."""
        for match in Match.objects.filter(status="running").order_by("pk"):
            with_dan = any(seat.player.name == "Dan" for seat in match.seating)
            with transaction.atomic():
                for _ in match.seating:
                    match = Match.objects.get(pk=match.pk)
                    if match.mover and match.mover.name != "Dan":
                        take_turn(match)
                match = Match.objects.get(pk=match.pk)
                if match.mover and not with_dan:
                    play.resign(match, match.mover)
        club.settle()

    open_admin()
    page.get_by_role("link", name="Found a league").click()
    page.get_by_role("link", name="Monthly league").click()
    page.get_by_label("Name", exact=True).fill("Monthly")
    page.get_by_label("Time zone").fill("Paris")
    press("Found the league")
    expect(page.get_by_role("heading", name="The next season")).to_contain_text("1 Apr 2027, 12:00")
    league, home = League.objects.get(name="Monthly"), page.url

    choose(page, "Add people")
    page.get_by_label("Dan").check()
    page.get_by_role("searchbox").fill("ÁNN")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Bob")).to_have_count(0)
    page.get_by_label("Ann").check()
    page.get_by_role("searchbox").fill("")
    press("Search")
    for name in ("Bob", "Cat"):
        page.get_by_label(name).check()
    press("Preview")
    press("Confirm")
    expect(page.get_by_role("row", name="Yet to accept")).to_contain_text("4")
    club.settle()
    for friend in club.friends:
        club.tap(friend, "Join")
    assert league.active_members.count() == 4

    wait_until(league.season.starts_at)
    play_the_others()
    club.wait(timedelta(days=4))
    open_admin()
    work = page.locator(".attention", has_text="No first move")
    expect(work).to_contain_text("Dan has made no move")
    expect(work.get_by_role("link", name="Withdraw")).to_be_visible()

    wait_until(league.season.current_round.deadline)
    open_admin()
    page.goto(home)
    expect(page.locator(".verdict")).to_contain_text(re.compile("Ann|Bob|Cat"))
    expect(page.get_by_role("heading", name="The next season")).to_contain_text("1 May 2027, 12:00")
    expect(page.get_by_role("row", name="Yet to accept")).to_contain_text("1")

    wait_until(league.season.starts_at)
    play_the_others()
    page.goto(home)
    expect(page.locator(".facts")).to_contain_text("Season 2, finished")
    expect(page.locator(".standings tbody tr")).to_have_count(3)
    expect(page.locator(".standings")).not_to_contain_text("Dan")
    assert fits(page)
