"""Players in the admin: their figures, finding them, notes, messages, data, and operators."""

import json
from datetime import timedelta
from importlib import import_module

import httpx
import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.test import Client
from playwright.sync_api import expect

from bot.models import Panel, Sitting, Update
from games.accounts import erasure, services
from games.accounts.queries import personal_data
from games.leagues.models import Act, League, Member
from games.leagues.services import members, seasons
from games.leagues.services.acts import By
from games.matches.models import Match, Step
from games.notices.models import Notice
from games.players import operators
from games.players.models import Player
from games.players.services import meet_player
from red7site.environment import BadSetting, read_environment
from tests.games.leagues.office import BY, Desk, signed_in, take_turn
from tests.host import Host

MEMBERS, PLAYERS = "/admin/leagues/member/", "/admin/players/player/"


def listed(client, url):
    return {str(row): row for row in client.get(url).context["cl"].result_list}


def write(client, row, slug, text, nonce=""):
    url = f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/do/{slug}/"
    return client.post(url, {"text": text, "confirmed": 1, "nonce": nonce}, follow=True).text


@pytest.fixture
def two_leagues(office, stack):
    """A and B have moved in the first league, after two hours and after three. Gives the second."""
    stack("R5 O6 R7 G1 V3 / V2", "O5 R6 G4 B2 I7 / Y3")
    office.found("AB", "days=60 pace=open")
    for hours in (2, 3):
        office.wait(hours=hours)
        take_turn(Match.objects.get())
    second = seasons.found(By(office.player("Other")), "Second", None)
    members.join(second, office.players["A"])
    return second


def test_figures_come_from_the_readers_own_leagues(office, two_leagues, admin_client):
    for rows in listed(signed_in(office.organiser), MEMBERS), listed(admin_client, PLAYERS):
        figures = [rows[name].activity for name in "AB"]
        assert {each.reply // timedelta(minutes=10) for each in figures} == {12, 18}
        assert [(each.matches, each.time_outs) for each in figures] == [(1, 0), (1, 0)]
        assert max(each.last_move for each in figures) == Step.objects.latest("pk").at
    other = signed_in(two_leagues.organisers.get())
    ((name, row),) = listed(other, MEMBERS).items()
    assert (name, row.activity.matches, row.activity.last_move) == ("A", 0, None)
    assert "A – B" not in other.get(f"{MEMBERS}{row.pk}/change/").text
    assert listed(admin_client, PLAYERS)["A"].league_count == 2


def test_a_time_out_is_counted_and_is_no_move(office):
    office.found("AB", "days=60")
    late = str(Match.objects.get().mover)
    while not Step.objects.exists():
        office.wait(days=1)
    figures = listed(signed_in(office.organiser), MEMBERS)[late].activity
    assert (figures.time_outs, figures.last_move, figures.reply) == (1, None, None)


def test_the_filters_find_the_inactive_and_the_unreachable(office, two_leagues, admin_client):
    Player.objects.filter(name="B").update(reach="blocked")
    for url in (MEMBERS, PLAYERS):
        assert listed(admin_client, f"{url}?activity=unreachable").keys() == {"B"}
    (idle,) = listed(admin_client, f"{MEMBERS}?activity=inactive").values()
    assert idle.league == two_leagues
    assert listed(admin_client, f"{PLAYERS}?activity=inactive").keys() == {"Organiser", "Other"}
    Step.objects.update(at=Step.objects.first().at - timedelta(days=15))
    assert {"A", "B"} < listed(admin_client, f"{PLAYERS}?activity=inactive").keys()


@pytest.mark.parametrize("typed", ["ÉLODIE", "elodie l'oeil", "@Lodi_X", "t.me/lodi_x", "ЖУК"])
def test_search_ignores_the_at_sign_case_and_accents(office, admin_client, typed):
    league = office.found(["Bob"])
    members.join(league, meet_player(77, name="Élodie L’Œil Жук", username="lodi_x", language=""))
    for url in (MEMBERS, PLAYERS):
        found = admin_client.get(url, {"q": typed}).context["cl"].result_list
        assert [*map(str, found)] == ["Élodie L’Œil Жук"]


def test_search_finds_an_invitation_and_a_league_without_accents(office, admin_client):
    Member.objects.create(league=office.found("A"), status="invited", name="Zoé")
    League.objects.update(name="Ligue d’Été")
    assert listed(admin_client, f"{MEMBERS}?q=ZOE").keys() == {"Zoé"}
    assert len(listed(admin_client, "/admin/leagues/league/?q=ete")) == 1
    assert not listed(admin_client, "/admin/leagues/league/?q=hiver")


def test_the_folded_name_follows_every_change_of_name(office):
    def folded():
        return Player.objects.get().folded

    player = meet_player(77, name="Zoé", username="", language="")
    Player.objects.update(folded="")
    import_module("games.players.migrations.0006_folded_name").fold_names(apps, None)
    assert folded() == "zoe"
    meet_player(77, name="Åsa", username="", language="")
    assert folded() == "asa"
    services.rename(player, BY, "Inès")
    meet_player(77, name="Åsa", username="", language="")
    assert folded() == "ines"
    erasure.forget(player)
    assert folded() == ""


def test_a_note_stays_in_its_league_is_told_to_nobody_and_is_erased(office, two_leagues):
    ann, own = office.players["A"], signed_in(office.organiser)
    Notice.objects.all().delete()
    member = office.member("A")
    assert "&lt;b&gt;Slow" in write(own, member, "note", "<b>Slow")
    assert "already done" in write(own, member, "note", "<b>Slow")
    assert not Notice.objects.exists()
    other = signed_in(two_leagues.organisers.get())
    for url in (f"{MEMBERS}{two_leagues.members.get().pk}/change/", "/admin/leagues/act/"):
        assert "Slow" not in other.get(url).text
    assert "<b>Slow" in str(personal_data(ann))
    erasure.forget(ann)
    assert not Act.objects.filter(reason__contains="Slow").exists()


def test_the_operators_note_is_hidden_from_organisers(office, admin_client):
    office.found("A")
    assert "Warned" in write(admin_client, office.players["A"], "note", "Warned")
    for url in (f"{MEMBERS}{office.member('A').pk}/change/", "/admin/leagues/act/"):
        assert "Warned" not in signed_in(office.organiser).get(url).text


def test_a_message_arrives_as_text_and_is_limited_in_length_and_rate(club, admin_client):
    club.ann.first_name = "<Ann"
    league = club.league([club.ann])
    member, organiser = league.members.get(), signed_in(league.organisers.get())
    assert "at most 300" in write(organiser, member, "message", "x" * 301)
    for nonce in "123":
        write(organiser, member, "message", "<b>Your move</b>", nonce)
    refused = write(organiser, member, "message", "Once more")
    assert "3 messages to one person" in refused
    assert "Once more</textarea>" in refused
    write(admin_client, member.player, "message", "From <the> host")
    club.settle()
    assert len(club.heard(club.ann, "Eve: <b>Your move</b>")) == 3
    assert club.heard(club.ann, "From <the> host")
    assert not club.heard(club.ann, "Once more")
    assert not club.heard(club.group, "Your move")


def test_the_operator_downloads_a_players_data_without_the_steps_of_a_running_match(
    office, two_leagues, admin_client
):
    url = f"{PLAYERS}{office.players['A'].pk}/data/"
    assert signed_in(office.organiser).post(url).status_code == 403
    data = json.loads(admin_client.post(url).content)
    assert data["player"]["name"] == "A"
    assert ["steps" in match for match in data["matches"]] == [False]
    assert Act.objects.get(verb="exported").by_account == "admin"


def test_the_operators_erasure_does_all_that_forgetme_does(club, duel, admin_client):
    club.say(club.ann, "/league new Alone")
    match = duel()
    club.say(club.ann, "/new")
    ann, desk = Player.objects.get(name="Ann"), Desk(admin_client)
    club.stop()
    traces = (
        Player.objects.filter(telegram_id=club.ann.id),
        Panel.objects.filter(chat=club.ann.id),
        Sitting.objects.filter(player=ann),
        Update.objects.filter(sender=club.ann.id),
        Notice.objects.filter(address=club.ann.id),
        League.objects.all(),
    )
    shown = desk.preview(ann, "erase")
    assert f"Match {match} ends" in shown
    assert "Alone is deleted" in shown
    assert all(rows.exists() for rows in traces)
    assert "erased at their request" in desk.confirm()
    assert not any(rows.exists() for rows in traces)


def test_a_merges_target_is_found_by_search(office, admin_client):
    lost, _other = office.player("Lost"), office.player("Other")
    meet_player(777, name="Renée", username="", language="")
    page = admin_client.post(f"{PLAYERS}{lost.pk}/do/merge/", {"q": "renee", "search": ""}).text
    assert 'name="heir" value="777"' in page
    assert "Other" not in page
    assert "required" not in page.replace(" required", "")


def test_what_the_operator_does_to_queues_and_accounts_is_in_the_one_history(admin_client):
    notice = Notice.objects.create(address=1, kind="reply", state="failed")
    admin_client.post("/admin/notices/notice/", {"action": "retry", "_selected_action": notice.pk})
    password = dict.fromkeys(("password1", "password2"), "quite a long one")
    admin_client.post("/admin/auth/user/add/", {"username": "deputy", **password})
    url = f"/admin/auth/user/{User.objects.get(username='deputy').pk}"
    admin_client.post(f"{url}/change/", {"username": "deputy", "is_staff": "on"})
    admin_client.post(f"{url}/delete/", {"post": "yes"})
    history = admin_client.get("/admin/leagues/act/").text
    assert "Notices queued again: 1" in history
    assert all(f"deputy is {done}" in history for done in ("made", "changed", "deleted"))
    assert not LogEntry.objects.exists()


def test_a_listed_id_is_an_operator_only_while_it_is_listed(club, settings):
    assert f"Your Telegram id: {club.ann.id}" in club.say(club.ann, "/settings")
    assert "those who organise" in club.say(club.ann, "/admin")
    settings.OPERATORS, browser = {club.ann.id}, Client()
    browser.post(club.say(club.ann, "/admin").split()[-1])
    ann = Player.objects.get(name="Ann")
    assert "Mine" in write(browser, ann, "note", "Mine")
    assert browser.get("/admin/auth/user/add/").status_code == 403
    settings.OPERATORS = set()
    assert browser.get(PLAYERS).status_code == 403
    write(browser, ann, "note", "Again")
    assert Act.objects.filter(verb="noted").count() == 1


@pytest.mark.parametrize("value", ["@ann", "12;13", "-100", "0", "1" * 30])
def test_a_bad_list_of_operators_is_refused(monkeypatch, value):
    monkeypatch.setenv("RED7_OPERATORS", "12, 13,")
    assert read_environment().operators == {12, 13}
    monkeypatch.setenv("RED7_OPERATORS", value)
    with pytest.raises(BadSetting, match="RED7_OPERATORS must be Telegram ids"):
        read_environment()


def test_a_real_bot_has_none_of_the_playgrounds_doors(club):
    with httpx.Client(base_url=club.address, trust_env=False) as browser:
        assert browser.get("/playground/admin").status_code == 404
        assert browser.post("/playground/demo").status_code in (403, 404)
    assert not operators.in_playground


def test_the_playground_loads_the_demo_and_opens_the_admin(tmp_path, migrated, page, request):
    migrated("playground.sqlite3")
    host = Host(tmp_path)
    request.addfinalizer(host.close)
    serve = host.serve()
    elsewhere = {"headers": {"Host": "example.org"}, "trust_env": False}
    assert httpx.get(f"{serve.address}/playground/admin", **elsewhere).status_code == 403
    for said in ("in its second round", "already here"):
        page.goto(serve.address)
        page.get_by_role("button", name="Load a demo league").click()
        expect(page.locator("#news")).to_contain_text(said, timeout=90_000)
    page.get_by_role("link", name="Admin").click()
    page.get_by_role("button", name="Sign in as North").click()
    expect(page.locator(".leagues li")).to_contain_text(["14 members"])
    expect(page.get_by_role("heading", name="By week")).to_be_visible()
