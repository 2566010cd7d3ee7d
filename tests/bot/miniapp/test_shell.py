"""What surrounds a table in the app, in a browser."""

from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db.transaction import atomic
from playwright.sync_api import expect

from bot.miniapp import flood, launch
from games.matches import play
from games.matches.models import Match
from games.players.models import Player
from tests.bot.miniapp.phone import Phone
from tests.bot.miniapp.touch import lay

# Telegram lets people choose their own colours.
MURKY = dict.fromkeys(["bg_color", "text_color", "hint_color", "button_color"], "#8a8a70")
CONFIRM = ".confirm[data-tone]"


@pytest.fixture
def phone(club, page):
    return Phone(club, page, club.ann)


def on_show(phone, match, title="Your turn"):
    expect(phone.page.locator("#subtitle")).to_contain_text(f"{match} ")
    expect(phone.title).to_have_text(title)


def play_r5(page):
    lay(page, "play R5")
    page.locator(CONFIRM).click()


def ann(club):
    return Player.objects.get(telegram_id=club.ann.id)


def accessible(phone):
    for theme in ("dark", "light"):
        phone.set_theme(theme)
        assert not faults(phone.page), theme


def faults(page):
    # To follow an @import, axe would add a style that the page's policy forbids.
    options = {"preload": False, "resultTypes": ["violations"]}
    found = Axe().run(page, options=options).response["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]


def test_a_move_leads_on_to_the_turn_that_was_not_skipped(club, phone, page, duel):
    first, second, third = duel(), duel(), duel()
    phone.open(first)
    phone.button("Skip · 2 more").click()
    on_show(phone, second)
    play_r5(page)
    on_show(phone, third)
    accessible(phone)
    phone.button(f"Played against Bob. Back to {second}").click()
    on_show(phone, second, "Bob to play")
    phone.button("Next · 2 waiting").click()
    on_show(phone, third)


def test_a_live_turn_waits_for_a_tap_and_then_holds(club, phone, page, duel):
    page.clock.install()
    daily = duel()
    phone.open()
    live = duel("pace=live")
    expect(phone.button("Live turn · 1 waiting")).to_be_visible()
    on_show(phone, daily)
    phone.button("Live turn").click()
    on_show(phone, live)
    expect(page.get_by_role("timer")).to_contain_text(":")

    play_r5(page)
    on_show(phone, live, "Bob to play")
    page.clock.run_for(5000)
    club.say(club.bob, f"/play R6 {live}")
    on_show(phone, live)
    expect(phone.button("Back to")).to_have_count(0)


def test_a_league_match_ends_in_its_result_and_the_standings(club, phone, page):
    club.league(club.friends, "format=round-robin")
    match = Match.objects.filter(seats__player=ann(club)).earliest("pk")
    (rival,) = (seat.player for seat in match.seating if seat.player != ann(club))
    phone.open(match)
    atomic(play.resign)(match, rival)
    expect(page.get_by_role("heading", name="You win the match")).to_be_focused()
    expect(page.locator("#result")).to_contain_text(f"{rival} · resigned")
    club.settle()
    expect(page.locator("#result")).to_contain_text("pts")
    accessible(phone)
    page.keyboard.press("Escape")
    expect(phone.button("Result")).to_be_focused()

    phone.button("My matches").press("Enter")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Ann")
    expect(phone.button(f"{match} ")).to_contain_text("won")
    accessible(phone)
    phone.receive("theme_changed", theme_params=MURKY)
    assert not faults(page)


def test_with_no_turn_it_opens_on_the_list_which_follows_play(club, page, duel):
    match = duel()
    phone = Phone(club, page, club.bob).open()
    expect(page.get_by_text("Nothing is waiting for you now.")).to_be_visible()
    club.say(club.ann, "/play R5")
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    phone.button("Ann").click()
    on_show(phone, match)


def test_table_talk(club, phone, page, duel):
    duel()
    phone.open()
    club.say(club.bob, "<b>hello</b> there", reply_to=club.last(club.bob))
    phone.button("Table talk, unread: 1").click()
    log, said = page.get_by_role("log"), page.get_by_role("textbox", name="Say something")
    expect(log).to_have_text("Bob <b>hello</b> there")
    phone.button("Good luck!").click()
    expect(log).to_contain_text("Good luck!")

    said.fill("I hold R7")
    said.press("Enter")
    expect(page.locator("#talk-note")).to_contain_text("give away what you hold")
    said.fill("discard it")
    said.press("Enter")
    expect(phone.button("Pass it on")).to_be_visible()
    accessible(phone)
    expect(log).not_to_contain_text("discard it")
    phone.button("Pass it on").click()
    expect(log).to_contain_text("discard it")

    assert phone.posted("web_app_setup_back_button")[-1] == {"is_visible": True}
    phone.receive("back_button_pressed")
    expect(page.get_by_role("button", name="Table talk", exact=True)).to_be_focused()


def test_a_lost_connection_keeps_the_draft_and_a_lost_answer_is_made_good(club, phone, page, duel):
    match = duel()
    phone.open()
    page.route("**/api/*", lambda route: route.abort())
    play_r5(page)
    expect(page.locator("#trouble")).to_contain_text("Your turn is kept")
    page.unroute("**/api/*")
    expect(page.locator("#trouble")).to_be_empty()
    assert not club.steps()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/api/move", lose_the_answer)
    page.locator(CONFIRM).click()
    on_show(phone, match, "Bob to play")
    expect(page.locator("#trouble")).to_be_empty()
    assert sum("R5" in step for step in club.steps()) == 1


def test_a_stale_move_shows_the_table_as_it_is(club, phone, page, duel):
    match = duel()
    page.route("**/api/wait", lambda route: None)  # the news is held up
    phone.open()
    club.say(club.ann, "/play R7")
    play_r5(page)
    on_show(phone, match, "Bob to play")
    assert not any("R5" in step for step in club.steps())


@pytest.mark.parametrize("why", ["open it again from the chat", "banned"])
def test_whoever_is_shut_out_is_left_no_card(club, phone, page, duel, why):
    duel("pace=open")
    phone.open()
    expect(phone.card("R5")).to_be_visible()
    if why == "banned":
        Player.objects.filter(pk=ann(club).pk).update(banned=True)
    else:
        club.shift(launch.LASTS + timedelta(minutes=1))
    page.evaluate("document.getElementById('to-list').click()")  # unless the poll has heard first
    expect(page.get_by_role("heading", level=1)).to_contain_text(why)
    assert "R5" not in page.locator("main").inner_html()
    accessible(phone)
    phone.button("Back to the chat").click()
    assert phone.posted("web_app_close")


def test_a_flood_is_told_and_the_table_stays(club, phone, page, duel, monkeypatch):
    duel()
    phone.open()
    monkeypatch.setattr(flood, "MOST", 0)
    phone.button("My matches").click()
    expect(page.locator("#trouble")).to_contain_text("too much at once")
    expect(phone.card("R5")).to_be_visible()


def test_they_are_present_only_while_they_look(club, phone, page, duel):
    def becomes(present):
        # The browser goes on only while Playwright is asked something.
        club.until(lambda: page.evaluate("1") and bool(ann(club).in_app_until) == present)

    page.clock.install()
    duel()
    phone.open()
    phone.receive("visibility_changed", is_visible=False)
    becomes(False)
    with page.expect_request("**/api/wait"):
        phone.receive("visibility_changed", is_visible=True)
    becomes(True)
    page.clock.fast_forward("03:01")
    becomes(False)
    phone.title.click()
    becomes(True)


def test_it_takes_the_language_that_the_player_has_chosen(club, phone, page, duel):
    duel()
    club.say(club.ann, "/language fr")
    phone.open(language="en")
    expect(phone.title).to_have_text("À vous de jouer")
    expect(page.locator("html")).to_have_attribute("lang", "fr")


def test_it_keeps_within_the_viewport_and_the_safe_areas(club, phone, page, duel):
    duel()
    phone.open()
    phone.receive("safe_area_changed", top=20, bottom=30)
    phone.receive("content_safe_area_changed", top=40)
    phone.receive("viewport_changed", height=600, is_state_stable=True)
    stage = phone.stage.bounding_box()
    assert (page.locator("#bar").bounding_box()["y"], stage["y"] + stage["height"]) == (60, 570)
    assert phone.posted("web_app_setup_swipe_behavior") == [{"allow_vertical_swipe": False}]
