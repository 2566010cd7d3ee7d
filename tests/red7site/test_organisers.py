import io
import re
from datetime import timedelta

from django.contrib import admin
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver
from openpyxl import load_workbook
from playwright.sync_api import expect

from games.leagues.models import Act, Entry, Fixture, League, Member, Round
from games.leagues.services import seasons
from games.leagues.services.acts import By
from games.matches.models import Match
from games.players.models import Player
from tests.games.leagues.office import BY, signed_in
from tests.games.pages.site import league_url, match_url
from tests.host import Host
from tests.red7site.browsing import choose


def test_a_sign_in_link_outlasts_a_preview_but_works_once_and_not_for_long(club):
    club.league([])
    link, browser = club.say(club.admin, "/admin").split()[-1], Client()
    assert Client().get(link).status_code == 200
    assert browser.post(link).status_code == 302
    assert "Friday League" in browser.get("/admin/").content.decode()
    assert Client().post(link).status_code == 403
    link = club.say(club.admin, "/admin").split()[-1]
    club.wait(timedelta(minutes=11))
    assert Client().post(link).status_code == 403


def test_guessing_passwords_is_throttled_for_a_while(office, admin_user, client):
    def attempt(password):
        return client.post("/admin/login/", {"username": "admin", "password": password}).status_code

    assert [attempt("wrong") for _ in range(5)][-2:] == [200, 429]
    assert attempt("password") == 429
    office.wait(minutes=16)
    assert attempt("password") == 302


def admin_routes(resolver=None, prefix=""):
    for route in (resolver or get_resolver()).url_patterns:
        if isinstance(route, URLResolver):
            yield from admin_routes(route, prefix + str(route.pattern))
        elif prefix.startswith("admin/"):
            yield prefix + str(route.pattern).strip("^$")


def every_admin_url():
    """Each route, filled in with each row of its model and each of its verbs."""
    by_prefix = {
        f"admin/{m._meta.app_label}/{m._meta.model_name}/": m for m in admin.site._registry
    }
    for route in list(admin_routes()):
        model = next((m for prefix, m in by_prefix.items() if route.startswith(prefix)), None)
        if model is None:
            continue
        route = route.replace(r"(standings|results|invitations)-(\d{1,6})\.(csv|xlsx)", "<sheet>")
        slugs = [verb.slug for verb in getattr(admin.site._registry[model], "verbs", ())]
        sheets = ["standings-1.csv", "results-1.xlsx", "invitations-0.csv"]
        for pk in model.objects.order_by("pk").values_list("pk", flat=True)[:1]:
            for last in sheets if "<sheet>" in route else slugs if "slug>" in route else [""]:
                url = re.sub("<slug:slug>|<sheet>", last, route)
                yield "/" + re.sub(r"<[^>]+>|\(\\d\{1,15\}\)", str(pk), url)
    for model in by_prefix.values():
        for field in model._meta.get_fields():
            if field.is_relation and field.concrete:
                names = f"app_label={model._meta.app_label}&model_name={model._meta.model_name}"
                yield f"/admin/autocomplete/?{names}&field_name={field.name}"
    yield from ("/admin/", "/admin/leagues/", "/admin/players/", "/admin/r/1/1/")


def test_every_admin_url_keeps_a_league_from_other_organisers_and_from_nobody(office, admin_client):
    league = office.found(["Secret Ann", "Secret Bob", "Secret Cat"], "")
    office.finish(["Secret Ann", "Secret Bob"])
    League.objects.update(name="Secret League")
    Member.objects.create(league=league, status="invited", name="Secret Dan")
    stranger = office.player("Stranger")
    seasons.found(By(stranger), "Other", None)
    admin_client.get("/admin/")
    urls = list(every_admin_url())
    urls += [
        f"{url}?{query}"
        for url in urls
        if url.count("/") == 4 and "?" not in url
        for query in ("q=Secre", f"league={league.pk}")
    ]

    def everything():
        return [
            list(model.objects.values())
            for model in (League, Member, Entry, Fixture, Round, Act, Match)
        ]

    before, posted = everything(), {"reason": "x", "confirmed": "1", "points": 1, "post": "yes"}
    for client in (signed_in(stranger), Client()):
        for url in urls:
            for response in (client.get(url, follow=True), client.post(url, posted, follow=True)):
                assert response.status_code in (200, 400, 403, 404, 405), url
                assert b"Secret" not in response.content, url
                assert "Content-Disposition" not in response, url
    assert everything() == before
    owner = signed_in(league.organisers.get())
    assert sum(b"Secret" in owner.get(url).content for url in urls) > 30
    assert owner.get("/admin/players/player/").status_code == 403
    assert (
        admin_client.post(f"/admin/leagues/league/{league.pk}/delete/", posted).status_code == 403
    )


def test_a_verb_needs_a_reason_shows_its_consequences_and_is_recorded(office):
    league = office.found("AB", "rollover=off")
    office.finish("AB")
    client, url = (
        signed_in(league.organisers.get()),
        f"/admin/leagues/fixture/{Fixture.objects.get().pk}/do/void/",
    )
    assert b"required" in client.post(url, {"confirmed": "1"}).content
    preview = client.post(url, {"reason": "Wrong options"}).content.decode()
    assert "A: points from 6 to 0" in preview
    assert "2 chats are told" in preview
    assert Fixture.objects.get().outcome != "void"
    client.post(url, {"reason": "Wrong options", "confirmed": "1"})
    act = Act.objects.get(verb="void")
    assert (str(act.by), act.reason) == ("Organiser", "Wrong options")


def test_the_admin_links_to_the_pages_of_a_league_and_its_matches(office, admin_client):
    league = office.found("AB", "")
    (fixture,) = office.fixtures()
    assert league_url(league) in admin_client.get(f"/admin/leagues/league/{league.pk}/change/").text
    shown = admin_client.get(f"/admin/leagues/fixture/{fixture.pk}/change/").text
    assert match_url(fixture.match) in shown


def test_the_set_up_form_changes_the_game_only_before_the_first_season(office, admin_client):
    league = office.found("AB")
    url = f"/admin/leagues/league/{league.pk}/do/set-up/"

    def submit(**changes):
        form = admin_client.get(url).context["form"]
        values = {field.name: field.value() or "" for field in form}
        admin_client.post(url, values | changes | {"reason": "x", "confirmed": "1"})
        return office.league.setup.match.game.name, office.league.setup.table

    assert submit(game="words", table=3) == ("words", 3)
    seasons.start(league, BY)
    assert submit(game="red7", table=4) == ("words", 4)


def test_the_operator_renames_and_merges(office, admin_client):
    office.found("AB", "")
    lost, new = office.players["A"], office.player("N")
    done = {"reason": "Lost phone", "confirmed": "1"}
    admin_client.post(f"/admin/players/player/{new.pk}/do/rename/", {"name": "Anew", **done})
    admin_client.post(
        f"/admin/players/player/{lost.pk}/do/merge/", {"heir": new.telegram_id, **done}
    )
    assert (
        b"Anew \xe2\x80\x93 B"
        in (page := admin_client.get(f"/admin/players/player/{new.pk}/change/").content)
        or b"B \xe2\x80\x93 Anew" in page
    )
    assert not Player.objects.filter(pk=lost.pk).exists()


def test_a_name_like_a_formula_stays_text_in_every_export(office):
    league = office.found(["=1+1", "B"], "rollover=off")
    office.finish(["=1+1", "B"])
    Member.objects.create(league=league, status="invited", name="=1+1")
    client = signed_in(league.organisers.get())
    for sheet in ("standings-1", "results-1", "invitations-0"):
        url = f"/admin/leagues/league/{league.pk}/{sheet}"
        assert b"'=1+1" in client.get(f"{url}.csv").content
        cells = [
            cell
            for row in load_workbook(io.BytesIO(client.get(f"{url}.xlsx").content)).active
            for cell in row
        ]
        assert [cell.data_type for cell in cells if cell.value == "=1+1"] == ["s"]


def test_a_roster_is_previewed_imported_once_and_claimed_by_its_links(club, tmp_path, capsys):
    club.league([])
    (file := tmp_path / "roster.csv").write_bytes(
        "Nom du club\n\nName;Telegram\nZoé;@zoe_plays\nAl;\n".encode("cp1252")
    )
    call_command("import_roster", "friday league", file, "--dry-run")
    assert "Row 4: Zoé, @zoe_plays, to be invited" in capsys.readouterr().out
    assert not Member.objects.exists()
    for _ in range(2):
        call_command("import_roster", "Friday League", file)
    link = re.search(r"Zoé\tzoe_plays\t(\S+)", capsys.readouterr().out)[1]
    assert "You are in Friday League" in club.open(club.ann, link)
    assert "has been used" in club.open(club.bob, link)
    assert sorted(map(str, Member.objects.all())) == ["Al", "Ann"]


def test_the_demo_is_a_league_really_played(tmp_path):
    host = Host(tmp_path)
    assert host.run("demo").returncode == 0
    assert "already" in host.run("demo").stderr
    (file := tmp_path / "all.jsonl").write_text(host.run("export", "--all").stdout)
    replayed = host.run("replay", file)
    assert (replayed.returncode, len(file.read_text().splitlines())) == (0, 12)
    # The deals are real, so a match that was only begun may have ended.
    assert replayed.stdout.count("the match.") >= 9


def test_an_organisers_week(club, browser, monkeypatch, tmp_path):
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    club.league([club.ann, club.bob, club.cat])
    page = browser.new_page()

    def do(verb, expected, **fields):
        choose(page, verb)
        if page.get_by_text("More options").count():
            page.get_by_text("More options").click()
        for name, value in fields.items():
            field = page.locator(f"#id_{name}")
            field.select_option(label=value) if field.locator("option").count() else field.fill(
                value
            )
        page.fill("#id_reason", "As agreed")
        page.get_by_role("button", name="Preview").click()
        expect(page.locator(".consequences")).to_contain_text(expected)
        page.get_by_role("button", name="Confirm").click()
        expect(page.locator(".success")).to_be_visible()
        club.settle()

    def attend_to(section):
        page.goto(f"{club.address}/admin/")
        page.locator(".attention", has_text=section).get_by_role("link").first.click()

    def open_fixture():
        page.locator("header summary").click()
        page.locator("header").get_by_role("link", name="Fixtures").click()
        page.locator("tbody tr", has_text="to play").get_by_role("link").first.click()

    page.goto(club.say(club.admin, "/admin").split()[-1])
    page.get_by_role("button", name="Sign in as Eve").click()
    page.get_by_role("link", name="Friday League").click()
    do(
        "Change the set-up",
        "Expect a season",
        format="Swiss",
        pairings="With review",
        signup="With approval",
        target="10",
        days="30",
    )

    choose(page, "Import a roster")
    (tmp_path / "roster.csv").write_text("name\nZoe\n")
    page.set_input_files("#id_file", tmp_path / "roster.csv")
    page.fill("#id_reason", "From the old list")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("link", name="Invited")).to_be_visible()

    club.say(club.dan, "/start")
    club.post(club.dan, "/league join")
    attend_to("Sign-ups to approve")
    do("Admit", "Dan is admitted")
    page.locator(".breadcrumbs").get_by_role("link", name="Friday League").click()
    do("Start the season", "with 4 players")
    attend_to("Pairings to publish")
    do("Adjust the pairings", "change places", first="Ann", second="Dan")
    do("Publish", "Round 1 is published")
    do("Extend the deadline", "moves to Tue, 1 Jun 2027", deadline="2027-06-01T12:00")
    assert club.heard(club.ann, "Eve: As agreed")

    club.wait(timedelta(days=2, hours=1))
    club.telegram.block(club.cat)
    club.settle()
    open_fixture()
    do(
        "Give time",
        "24 h more",
        part=page.locator("tbody th bdi").first.inner_text(),
        hours="24",
    )
    do("Set or correct the result", "points from 0 to 6", seat0="1", seat1="2")
    attend_to("Unreachable players")
    do("Deduct points", "deducted from Cat: 2", points="2")
    open_fixture()
    do("Forfeit", "forfeit", part=page.locator("tbody th bdi").first.inner_text())
    attend_to("Rounds ready to close")
    do("Close the round", "Round 1 is closed")
    page.locator(".breadcrumbs").get_by_role("link", name="Friday League").click()
    with page.expect_download() as download:
        page.locator("a[href$='standings-1.csv']").click()
    assert "Cat" in download.value.path().read_text("utf-8-sig")
    do("Close the season", "Season 1 is closed")
    assert club.heard(club.group, "🏆")
