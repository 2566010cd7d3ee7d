from axe_playwright_python.sync_playwright import Axe
from django.db.transaction import atomic
from playwright.sync_api import expect

from games.leagues.models import League
from games.matches import officials, play
from games.matches.models import Match
from tests.games.pages.site import league_url, match_url, player_url

PATIENT = 20_000


def league_with_a_result(club):
    club.league([*club.friends, club.admin], "divisions=2")
    match = Match.objects.earliest("pk")
    winner, loser = (seat.player for seat in match.seating)
    atomic(play.resign)(match, loser)
    club.settle()
    return League.objects.get(), match, winner


def cards(within):
    return [card.get_attribute("aria-label") for card in within.locator(".card").all()]


def test_from_a_league_to_a_player_and_a_replay_on_a_phone(club, page):
    league, match, winner = league_with_a_result(club)
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(club.address + league_url(league))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    upper, lower = (page.get_by_role("region", name=f"Standings, Division {n}") for n in (1, 2))
    expect(upper.get_by_role("row").last).to_contain_text("Relegation")
    expect(lower.get_by_role("row").nth(1)).to_contain_text("Promotion")
    page.locator("#standings").get_by_role("link", name=winner.name).press("Enter")
    expect(page.get_by_role("img", name="in 1 rated match")).to_be_visible()
    page.get_by_role("link", name=f"Replay {match}").click()
    expect(page.locator("#result")).to_contain_text(f"{winner} wins the match")


def test_the_table_updates_by_itself_from_lobby_to_result(club, stack, page):
    stack("R5 O6 / V2", "O5 R6 / Y3")
    match = club.lobby(club.ann, club.bob)
    page.clock.install()
    page.goto(club.address + match_url(match))
    expect(page.locator("main")).to_contain_text("2 players are waiting")

    def soon(where, expected):
        page.clock.fast_forward(2000)
        expect(page.locator(where)).to_contain_text(expected, timeout=PATIENT)

    club.post(club.ann, "/begin")
    soon("#announcer", "Ann to play")
    club.say(club.ann, "/play R5")
    soon("#announcer", "Ann played Red 5. Bob to play")
    assert cards(page.locator(".palette")) == ["Red 5", "Violet 2", "Yellow 3"]
    page.context.set_offline(True)
    page.clock.fast_forward(2000)
    expect(page.locator("#offline")).to_be_visible(timeout=PATIENT)
    page.context.set_offline(False)
    atomic(play.resign)(club.match, club.match.mover)
    soon("main", "Ann wins the match")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator(".stepper")).to_contain_text("Bob left the match")


def test_a_replay_goes_by_arrow_keys_and_without_scripts_by_links(club, duel, page, browser):
    url = club.address + match_url(duel())
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/play R6")
    atomic(officials.overrule)(club.match, {})
    page.goto(url)
    assert cards(page.locator(".hand").last) == [
        "Indigo 7",
        "Red 6",
        "Orange 5",
        "Green 4",
        "Blue 2",
    ]
    page.locator("#next").focus()
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".stepper")).to_contain_text("2/2")
    assert "Red 6" in cards(page.locator(".palette").last)
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(f"{url}?round=1&turn=1#replay")
    expect(page.locator("#next")).to_be_focused()

    plain = browser.new_page(java_script_enabled=False)
    plain.goto(url)
    plain.get_by_role("link", name="Next").click()
    expect(plain.locator(".stepper")).to_contain_text("Ann played R5")


def test_axe_finds_nothing_serious_in_light_or_dark(club, page):
    league, finished, winner = league_with_a_result(club)
    League.objects.update(public=True, featured=True)
    running = Match.objects.filter(ended_at=None).first()
    member = league.members.get(player=winner)
    found = []
    for url in ("/", league_url(league), player_url(member), *map(match_url, (running, finished))):
        page.goto(club.address + url)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            found += [
                (url, scheme, each["id"], [node["html"] for node in each["nodes"]])
                for each in Axe().run(page).response["violations"]
                if each["impact"] in ("serious", "critical")
            ]
    assert not found


def test_a_long_word_for_a_bye_leaves_the_name_its_room(club, page):
    club.league(club.friends[:3], "format=knockout")
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_extra_http_headers({"Accept-Language": "ru"})
    page.goto(club.address + league_url(League.objects.get()))
    bye = page.locator(".tie li", has_text="свободный тур")
    assert bye.get_by_role("link").evaluate("link => link.scrollWidth <= link.clientWidth")
    assert bye.locator("span").first.bounding_box()["width"] <= bye.bounding_box()["width"]
