import re
import signal

import httpx
import pytest
from playwright.sync_api import expect

from tests.bot.club import Club
from tests.host import Host

expect.set_options(timeout=60_000)


def test_a_newcomer_plays_a_match_on_a_phone(tmp_path, migrated, browser, request):
    migrated("playground.sqlite3")
    host = Host(tmp_path)
    request.addfinalizer(host.close)
    serve = host.serve()
    address = Club.until(lambda: re.search(r"Playground: (\S+)", serve.output))[1]
    page, errors = browser.new_page(viewport={"width": 390, "height": 844}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)

    def chat(name):
        return page.locator(f'section[data-chat="{name}"]')

    def in_group(actor, *labels):
        page.locator('[data-tab="group"]').click()
        page.locator(f'[data-actor="{actor}"]').click()
        for label in labels:
            chat("group").locator(".key", has_text=label).click()

    for actor, label in (("North", "New table"), ("South", "Join")):
        in_group(actor, label)
        expect(chat(actor).get_by_text("You have a seat")).to_be_visible()
    in_group("North", "Options", "Scoring: advanced", "Done", "Begin")

    prompt = page.locator(".message.bot", has_text="Your turn ·")
    ending = chat("group").locator(".message.bot", has_text="wins the match")
    turn = page.locator("section[data-chat]", has=prompt)
    while True:
        expect(prompt.or_(ending).first).to_be_attached()
        if ending.count():
            break
        name = turn.first.get_attribute("data-chat")
        page.locator(f'[data-tab="{name}"]').click()
        mine = chat(name).locator(".message.bot", has_text="Your turn ·")
        if not mine.locator(".key").first.inner_text().startswith(("Play ", "Discard ")):
            mine.locator(".key").first.click()
            expect(mine.locator(".key", has_text="Back")).to_be_visible()
        mine.locator(".key").first.click()
        expect(mine).to_have_count(0)

    in_group("North")
    expect(ending.locator(".key", has_text="Rematch")).to_be_visible()
    assert errors == []
    assert serve.stop() == 0
    page.goto(f"{host.serve().address}/playground/")
    expect(ending).to_be_attached()


@pytest.mark.parametrize("fate", [signal.SIGHUP, signal.SIGKILL])
def test_the_chats_outlast_a_closed_terminal_and_a_kill(tmp_path, migrated, request, fate):
    migrated("playground.sqlite3")
    host = Host(tmp_path)
    request.addfinalizer(host.close)
    serve = host.serve()
    north = serve.get("/playground/state").json()["users"][0]["id"]
    said = {"user": north, "chat": north, "text": "Remember the milk"}
    httpx.post(f"{serve.address}/playground/say", json=said, trust_env=False).raise_for_status()
    if fate == signal.SIGKILL:
        file = tmp_path / "playground.json"
        Club.until(lambda: file.exists() and "the milk" in file.read_text())
    serve.send_signal(fate)
    assert (serve.wait(90) == 0) == (fate == signal.SIGHUP)
    assert "Remember the milk" in host.serve().get("/playground/state").text


def test_dates_are_in_the_language_of_the_chat_and_not_the_browsers(club, duel, page):
    duel()
    page.set_viewport_size({"width": 1600, "height": 900})
    page.goto(club._url)
    chat = page.locator('section[data-chat="Ann"]')
    first = chat.locator("time").first
    expect(first).to_contain_text(re.compile("[AP]M"))
    chat.locator(".language").select_option("fr")
    expect(first).to_have_text(re.compile(r"^\d\d:\d\d$"))
    expect(first).to_have_attribute("title", re.compile("^2[345]/03/2027"))
