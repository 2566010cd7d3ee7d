"""Red Seven in the Mini App."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.matches.models import Match, Round, new_key
from tests.bot.miniapp.client import Client
from tests.bot.miniapp.phone import Phone
from tests.bot.words.conftest import ANN, BOB


def fit_and_accessible(page):
    found = Axe().run(page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
    assert page.locator("#stage").evaluate("stage => stage.scrollHeight <= stage.clientHeight")


def test_a_bid_says_its_stakes_and_is_confirmed(club, auction, page):
    phone = Phone(club, page, club.ann).open(auction())
    expect(phone.stage.locator(".words-tile")).to_have_count(18)
    fit_and_accessible(page)
    phone.button("4 spades").click()
    expect(phone.stage).to_contain_text("promises 4 of the 7 tricks")
    fit_and_accessible(page)
    page.set_viewport_size({"width": 360, "height": 500})
    expect(phone.button("Bid 4")).to_be_in_viewport(ratio=1)
    assert club.steps() == []
    phone.button("Bid 4").click()
    expect(phone.title).to_contain_text("Bob")
    assert club.steps() == ["bid 4S"]


def test_a_word_is_placed_by_its_square_and_typing_and_lengthened_by_tapping(club, opening, page):
    match = opening()
    phone = Phone(club, page, club.ann).open(match, theme="dark")
    expect(phone.stage).to_contain_text("Tap the square")
    fit_and_accessible(page)
    for _turned_and_back in range(3):
        page.locator("[data-square=H8]").click()
    page.keyboard.type("fouex")
    expect(phone.stage).to_contain_text("Your rack lacks these tiles: X")
    page.keyboard.press("Backspace")
    page.keyboard.type("t")
    page.set_viewport_size({"width": 390, "height": 380})  # as with a keyboard up
    expect(phone.button("Place it for")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Your word")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 390, "height": 660})
    fit_and_accessible(page)
    phone.button("Place it for").click()
    expect(page.locator("[data-square=L8]")).to_have_class("words-laid words-latest")

    phone = Phone(club, page, club.bob).open(match)
    expect(phone.stage).to_contain_text("Ann: placed FOUET")
    page.locator("[data-square=H8]").focus()
    page.keyboard.press("Enter")
    phone.button("S, spades").click()
    expect(page.get_by_label("Your word")).to_have_value("FOUETS")
    expect(phone.button("Place it for")).to_be_visible()
    fit_and_accessible(page)
    phone.button("Place it for").click()
    expect(phone.title).to_contain_text("Ann")
    assert "FOUETS" in club.steps()[-1]


def test_no_answer_depends_on_the_other_rack(club, opening):
    match, ann = opening("pace=open"), Client(club, club.ann)

    def answers():
        asked = {"match": match.pk, "stepCount": match.step_count}
        words = (["H8", "across", "FOUET"], ["H8", "down", "SUR"], ["Z99", "up", ""], [])
        tried = [ann.post("choices", steps=each, **asked) for each in words]
        assert [each.status_code for each in tried] == [200, 200, 409, 409]
        return [json.dumps(each.json()) for each in (ann.post("open"), *tried)]

    before = answers()
    Round.objects.update(deal={"racks": [ANN, BOB.replace("NC", "MC").replace("OH", "PH")]})
    Match.objects.update(version=new_key())
    assert answers() == before
