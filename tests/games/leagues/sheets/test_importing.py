"""Rosters through the command and the admin, and what a second import makes of the first."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from games.common.refusal import Refusal
from games.leagues.models import Act, Member
from games.leagues.services import members, seasons
from games.players.services import change
from tests.games.leagues.office import BY
from tests.host import Host

FOREIGN = "Pelaaja;Telegram;Lieblingsfarbe\nIvy Chen;@ivy_chen;rot\nOmar Sy;;rot\n"


@pytest.fixture
def run(office, tmp_path, capsys):
    office.found(["Ann", "Bob"])

    def run(text, *options, encoding="utf-8"):
        (file := tmp_path / "roster.csv").write_text(text, encoding)
        call_command("import_roster", "League", file, *options)
        return capsys.readouterr().out

    return run


def invited():
    waiting = Member.objects.filter(status="invited").order_by("pk")
    return list(waiting.values_list("name", "username", "division"))


def test_the_command_says_what_it_took_each_column_for(run):
    said = run("Spring cup\nYour name,Paid,Telegram\nIvy Chen,yes,@ivy_chen", "--dry-run")
    assert said.splitlines()[:4] == [
        "Column A “Your name”: name",
        "Column B “Paid”: left out",
        "Column C “Telegram”: Telegram username",
        "Row 1 is passed over: “Spring cup”",
    ]


@pytest.mark.parametrize("option", ["pelaaja=name", "A = Name"])
def test_an_option_places_a_column(run, option):
    with pytest.raises(CommandError, match=r"(?s)“Pelaaja”.*--column"):
        run(FOREIGN)
    assert invited() == []
    run(FOREIGN, "--column", option)
    assert invited() == [("Ivy Chen", "ivy_chen", None), ("Omar Sy", "", None)]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--column=Pelaajat=name", "A “Pelaaja”, B"),
        ("--column=Pelaaja=nom", "one of name, first-name"),
        ("--encoding=klingon", "don't know the encoding"),
    ],
)
def test_a_mistaken_option_is_explained(run, option, cause):
    with pytest.raises(CommandError, match=cause):
        run(FOREIGN, option)


def test_an_option_names_the_encoding(run):
    run("name\nДарья Лебедь", "--encoding", "windows-1251", encoding="cp1251")
    assert invited() == [("Дарья Лебедь", "", None)]


@pytest.mark.parametrize("row", ["Katherine,", "Katherine,@misspelt"])
def test_whoever_claimed_a_row_under_another_name_is_not_invited_again(run, office, row):
    run(f"name,username\n{row}")
    members.claim(Member.objects.get(status="invited").key, office.player("Kit"))
    assert "already there as Kit" in run(f"name,username\n{row}")
    assert invited() == []


def test_one_member_does_not_stand_for_two_rows(run, office):
    change(office.players["Ann"], username="ann_a")
    run("name,username\nAnn,\nAnn,@ann_a\nAnn,@ann_b")
    assert invited() == [("Ann", "", None), ("Ann", "ann_b", None)]


def test_a_second_import_adds_details_to_an_invitation_or_a_newcomer(run, office):
    run("name,username,division\nIvy Chen,,")
    key = Member.objects.get(status="invited").key
    assert "brought up to date" in run("name,username,division\nIvy Chen,@ivy_chen,2\nAnn,,1")
    assert invited() == [("Ivy Chen", "ivy_chen", 2)]
    assert (Member.objects.get(status="invited").key, office.member("Ann").division) == (key, 1)


def test_those_who_are_out_of_the_league_are_shown_as_such(run, office):
    members.withdraw(office.member("Ann"), BY)
    members.suspend(office.member("Bob"), BY)
    said = run("name\nAnn\nBob")
    assert "Ann, has left the league" in said
    assert "Bob, is suspended" in said
    assert invited() == []


@pytest.mark.parametrize("username", ["ann_first", ""])
def test_a_member_known_by_name_does_not_swallow_a_namesake(run, office, username):
    change(office.players["Ann"], username=username)
    assert "already there as Ann" in run("name\nAnn")
    run("name,username\nAnn,@ann_two")
    assert invited() == [("Ann", "ann_two", None)]


@pytest.mark.parametrize("signup", ["open", "approve"])
def test_an_invitee_who_joins_without_their_link_takes_up_the_invitation(run, office, signup):
    seasons.change_setup(office.league, BY, f"signup={signup}")
    run("name,username,division\nIvy Chen,@Ivy_Chen,1")
    change(ivy := office.player("Ivy"), username="ivy_chen")
    members.join(office.league, ivy)
    assert invited() == []
    assert (office.member("Ivy").status, office.member("Ivy").division) == ("active", 1)


@pytest.mark.parametrize("row", ["Ivy Chen,,1", "Ivy,@ivy_chen,1"])
@pytest.mark.parametrize("then", ["opens the link", "is imported again"])
def test_a_member_and_their_open_invitation_become_one(run, office, row, then):
    run(f"name,username,division\n{row}")
    office.join("Ivy Chen")
    change(office.players["Ivy Chen"], username="ivy_chen")
    if then == "opens the link":
        members.claim(Member.objects.get(status="invited").key, office.players["Ivy Chen"])
    else:
        assert "already there as Ivy Chen" in run(f"name,username,division\n{row}")
    assert (invited(), office.member("Ivy Chen").division) == ([], 1)


def test_a_member_who_opens_anothers_link_leaves_it_open(run, office):
    run("name\nIvy Chen")
    with pytest.raises(Refusal, match="already a member"):
        members.claim(Member.objects.get(status="invited").key, office.players["Ann"])
    assert invited() == [("Ivy Chen", "", None)]


def test_a_corrected_username_points_out_the_earlier_invitation(run):
    run("name,username\nIvy Chen,@ivy_chne")
    assert "⚠ Ivy Chen @ivy_chne is invited too" in run("name,username\nIvy Chen,@ivy_chen")
    assert "⚠" not in run("name,username\nOmar Sy,@omar_1\nOmar Sy,@omar_2")


def test_a_terminal_without_accents_still_gets_the_links(tmp_path):
    host = Host(tmp_path)
    host.shell(
        "call_command('migrate', verbosity=0); from games.leagues.models import League;"
        "League.objects.create(name='Cup')"
    )
    (tmp_path / "roster.csv").write_text("name\nInès Sy", "utf-8")
    done = host.run("import_roster", "Cup", tmp_path / "roster.csv", PYTHONIOENCODING="ascii")
    assert done.returncode == 0, done.stderr
    assert re.search(r"In\\xe8s Sy\t\t.*invite-\w+", done.stdout)


def upload(client, league, text):
    file = SimpleUploadedFile("roster.csv", text.encode())
    url = f"/admin/leagues/league/{league.pk}/roster/"
    page = client.post(url, {"file": file, "reason": "Sign-ups"}).text
    return url, re.search(r'name="packed" value="(.*?)"', page)[1]


def test_a_confirmation_works_once(office, admin_client):
    url, packed = upload(admin_client, office.found([]), "name\nIvy Chen\nOmar Sy")
    for _ in range(2):
        assert admin_client.post(url, {"packed": packed, "confirmed": "1"}).status_code == 302
        Member.objects.filter(name="Omar Sy").delete()
        assert invited() == [("Ivy Chen", "", None)]
    assert Act.objects.filter(verb="roster").count() == 1


def test_columns_changed_with_the_confirmation_are_previewed_first(office, admin_client):
    url, packed = upload(admin_client, office.found([]), "Name,Club\nOwls,Ivy Chen")
    changed = {"packed": packed, "column0": "none", "column1": "name", "confirmed": "1"}
    assert "Row 2: Ivy Chen, to be invited" in admin_client.post(url, changed).text
    assert invited() == []


def test_an_organiser_places_a_column_in_the_preview(club, page, admin_user, tmp_path):
    league = club.league([])
    page.goto(f"{club.address}/admin/leagues/league/{league.pk}/roster/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "password")
    page.keyboard.press("Enter")
    (tmp_path / "roster.csv").write_text("Frühlingspokal\n" + FOREIGN, "utf-8")
    page.set_input_files("#id_file", tmp_path / "roster.csv")
    page.fill("#id_reason", "From the form")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".errornote")).to_contain_text("“Pelaaja”")
    expect(page.get_by_role("button", name="Confirm")).to_have_count(0)
    page.get_by_label("Pelaaja").select_option(label="name")
    page.get_by_role("button", name="Read it with these columns").click()
    expect(page.get_by_label("Lieblingsfarbe")).to_have_value("none")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".messagelist")).to_contain_text("Imported")
    assert invited() == [("Ivy Chen", "ivy_chen", None), ("Omar Sy", "", None)]
