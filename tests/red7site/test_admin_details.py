"""What the admin says and offers: zones, names, reasons, previews and dead ends."""

import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction

from bot.models import Update
from games.accounts import services
from games.common.refusal import Refusal
from games.leagues import setup
from games.leagues.admin.verbs import url_of
from games.leagues.models import Act
from games.leagues.scoring.standings import rating_of
from games.leagues.services import acts, founding, keeping, members, seasons
from games.leagues.services.acts import By
from games.leagues.verbs import setup_form
from games.players import times
from games.players.models import Group, Player
from tests.games.leagues.office import BY, Desk, signed_in

FOUND = "/admin/leagues/league/add/?preset=ladder"
NEW_YEAR = datetime(2027, 1, 1, tzinfo=UTC)


def dated(organiser, name, zone, start=(2027, 2, 1, 20)):
    with transaction.atomic():
        values = {"zone": zone, "starts_at": datetime(*start, tzinfo=ZoneInfo(zone))}
        return founding.found(By(organiser), name, "night", values)


def test_a_reader_without_a_zone_sees_each_league_in_its_own(office):
    office.travel(NEW_YEAR)
    organiser = office.player("Ann")
    paris = dated(organiser, "Paris", "Europe/Paris")
    dated(organiser, "Tokyo", "Asia/Tokyo")
    client = signed_in(organiser)
    for url in "/admin/", "/admin/leagues/act/":
        assert {"CET", "JST"} == set(re.findall(r"20:00 (\w+)", client.get(url).text))
    assert "20:00 CET" in client.get(url_of(paris)).text
    assert client.get(FOUND).context["form"]["zone"].value() == "UTC"
    Player.objects.update(time_zone="Europe/London")
    assert "19:00 GMT" in client.get("/admin/").text
    assert client.get(FOUND).context["form"]["zone"].value() == "Europe/London"


@pytest.mark.parametrize("operator", [False, True])
def test_two_leagues_that_one_organiser_has_going_cannot_share_a_name(office, operator):
    by = BY if operator else By(office.player("Ann"))
    seasons.found(By(office.player("Bob")), "Twin", None)
    first, other = seasons.found(by, "Twin", None), seasons.found(by, "Other", None)
    with pytest.raises(Refusal, match="already a league"):
        seasons.found(by, "twin", None)
    with pytest.raises(Refusal, match="already a league"):
        keeping.rename(other, by, "Twin")
    keeping.archive(first, by)
    seasons.found(by, "Twin", None)
    with pytest.raises(Refusal, match="already a league"):
        keeping.reopen(first, by)


def test_a_round_robin_that_has_begun_offers_no_adjusting(office, admin_client):
    league = office.found("ABCD", "schedule=rounds pairings=review")
    first, *_, last = league.season.rounds.order_by("number")
    assert "Adjust the pairings" in admin_client.get(url_of(last)).text
    Desk(admin_client).do(first, "publish")
    assert "Adjust the pairings" not in admin_client.get(url_of(last)).text


def test_a_renaming_says_both_names_and_stores_no_former_one_in_the_history(office, admin_client):
    desk = Desk(admin_client)
    shown = desk.preview(office.player("Björn"), "rename", name="Amara")
    assert shown.splitlines()[0] == "Björn is renamed to Amara."
    desk.confirm()
    assert Act.objects.get(verb="renamed").said == {}


def test_a_time_that_the_clocks_skip_is_refused(office):
    office.travel(NEW_YEAR)
    paris, organiser = ZoneInfo("Europe/Paris"), office.player("Ann")
    with pytest.raises(Refusal, match="no 02:30 on 28 March 2027 in Europe/Paris"):
        times.read_date("2027-03-28 02:30", paris, NEW_YEAR, time(12))
    with pytest.raises(Refusal, match="clocks go forward"):
        dated(organiser, "Night", paris.key, (2027, 3, 28, 2, 30))
    assert dated(organiser, "The hour that comes twice", paris.key, (2027, 10, 31, 2, 30))


def test_a_reason_is_needed_only_where_it_costs_someone(office, admin_client):
    office.found("AB")
    desk, member = Desk(admin_client), office.member("A")
    assert "(optional)" in admin_client.get(url_of(member, "verb", "organiser")).text
    assert "A is now an organiser" in desk.do(member, "organiser", reason="")
    bulk = f"/admin/leagues/league/{member.league_id}/members/suspend/?members={member.pk}"
    for url in url_of(member, "verb", "suspend"), bulk:
        assert "This field is required" in admin_client.post(url, {"reason": ""}).text


def test_the_banner_names_everyone_who_was_added(office, admin_client):
    league = office.found("A")
    added = [office.player(name).pk for name in "XYZ"]
    shown = admin_client.post(url_of(league, "verb", "add"), {"players": added})
    sent = {"players": added, "confirmed": "1", "nonce": shown.context["nonce"]}
    done = admin_client.post(url_of(league, "verb", "add"), sent, follow=True)
    (banner,) = done.context["messages"]
    assert str(banner).splitlines() == [f"{name} is asked to join." for name in "XYZ"]


def test_a_preview_is_in_words(office, admin_client):
    league = office.found("ABCD", "divisions=2 promote=1")
    desk, top = Desk(admin_client), office.fixtures()[0]
    office.rule(top)
    places = {f"seat{part.seat}": 3 - part.place for part in top.participants.all()}
    shown = desk.preview(top, "correct", **places)
    assert re.search("rank from 1 to 2, (now going down|no longer going up)", shown)
    assert desk.preview(league, "rename", name="New").endswith("Nobody is told.")


def test_archiving_calls_off_the_start_and_the_sign_up_link(office):
    office.travel(NEW_YEAR)
    league = dated(office.player("Ann"), "Night", "Europe/Paris")
    client = signed_in(league.organisers.get())
    desk = Desk(client)
    assert league.key in client.get(url_of(league)).text
    assert "Season 1 is called off" in desk.preview(league, "archive")
    assert league.key not in desk.confirm()


def test_a_ban_reads_differently_in_the_league(office):
    office.found("AB")
    services.ban(office.players["A"], BY)
    assert [acts.text(act) for act in Act.objects.filter(verb="banned").order_by("pk")] == [
        "A is banned from the bot.",
        "A is taken out of the league by a ban from the bot.",
    ]


def test_the_pages_of_groups_and_updates_are_like_the_others(admin_client):
    group = Group.objects.create(telegram_id=-5, title="Club", first_seen=NEW_YEAR)
    update = Update.objects.create(key="1", kind="message", received_at=NEW_YEAR)
    for row in group, update:
        page = admin_client.get(url_of(row)).text
        assert "1 Jan 2027, 00:00 UTC" in page
        assert "admin/js/" not in page


def test_a_dead_end_has_a_way_back(office):
    office.found("A")
    client = signed_in(office.organiser)
    for url, status in ("/admin/players/player/", 403), ("/admin/nothing/", 404):
        answer = client.get(url)
        assert answer.status_code == status
        assert "Back to the front page" in answer.text


def test_what_is_in_play_comes_first(office, admin_client):
    league = office.found("ABCD", "schedule=rounds")
    seasons.found(BY, "Empty", None)
    assert admin_client.get("/admin/").context["leagues"][0][0].league == league
    assert admin_client.get("/admin/leagues/fixture/").context["cl"].result_list[0].match


def test_the_members_list_has_ratings_less_a_ladders_deduction(office, admin_client):
    office.found("AB", "format=ladder minimum=1")
    office.ladder_match("AB")
    members.deduct(office.member("A"), BY, 300)
    page = admin_client.get("/admin/leagues/member/").text
    shown = re.findall(r"field-rating[^>]*>(\d+)<", page)
    assert sorted(map(int, shown)) == sorted(rating_of(office.member(name)) for name in "AB")


def test_an_erased_player_is_not_shown_as_unreachable(office, admin_client):
    office.found("AB", "")
    member = office.member("A")
    Desk(admin_client).do(member.player, "erase")
    for row in member, member.player:
        page = admin_client.get(url_of(row)).text
        assert "data erased" in page
        assert "never opened" not in page


def test_every_choice_of_the_set_up_has_a_name():
    for key, field in setup_form.fields_of(setup.Setup()).items():
        if names := dict(getattr(field.widget, "choices", ())):
            # For the action cards, "on" is another word for an edition.
            assert set(field.names) - set(names) == ({"on"} if key == "actions" else set())
            assert all(word != name for word, name in names.items())


def test_a_league_that_has_stopped_leaves_its_name_free(office):
    by = By(office.player("Ann"))
    seasons.close(seasons.found(by, "Twin", None), by)
    assert seasons.found(by, "Twin", None).season.number == 1


def test_hours_used_include_the_turn_that_is_running(office, admin_client):
    office.found("AB", "days=30")
    office.wait(hours=30)
    assert ">30.0<" in admin_client.get(url_of(office.fixtures()[0])).text
