"""The app's page as it is served, and in the playground's frame."""

import httpx
import pytest
from playwright.sync_api import expect

from bot.playground.launch import signed
from bot.ui.buttons import links
from games.players.models import Player
from tests.bot.miniapp.phone import Phone


@pytest.mark.parametrize("playground", [False, True])
def test_only_telegram_and_a_playground_may_frame_it(client, settings, playground):
    settings.PLAYGROUND = playground
    response = client.get("/app/?match=1&language=fr", headers={"Accept-Language": "nl"})
    *_, framers = response["Content-Security-Policy"].split("frame-ancestors ")
    assert (framers == "https://web.telegram.org") != playground
    assert "X-Frame-Options" not in response
    assert (response["Referrer-Policy"], dict(response.cookies)) == ("no-referrer", {})
    assert '<html lang="fr">' in response.text


def test_it_is_compressed_only_for_those_who_ask(club):
    plain, packed = (
        httpx.get(f"{club.address}/static/miniapp/shell.css", headers={"Accept-Encoding": each})
        for each in ("identity", "gzip")
    )
    assert plain.text == packed.text
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2


def test_the_first_load_is_under_100_kb(club, page, duel):
    duel("actions=on")
    phone = Phone(club, page, club.ann).open(language="fr")
    expect(phone.card("R5")).to_be_visible()
    sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 100_000


def test_outside_telegram_it_says_where_to_open_it(club, page):
    page.goto(f"{club.address}/app/?match=1")
    expect(page.get_by_role("heading")).to_contain_text("Open this from your chat")


def test_the_playground_signs_as_telegram_does():
    """Two other libraries accept this hash."""
    fields = {
        "user": r'{"id":5000000000,"first_name":"Zoë + A\/B"}',
        "auth_date": "1800000000",
        "start_param": "m12",
        "signature": "stub",
    }
    digest = "200783d9009304be0977af23532649f451544884814b999c80220f6e45e73af2"
    assert signed("1:playground", fields).endswith(f"&hash={digest}")


def test_the_playground_opens_it_from_the_hand(club, page, duel, settings, monkeypatch):
    settings.PLAYGROUND = True
    monkeypatch.setattr(links, "has_app", True)
    duel()
    page.goto(club._url)
    pane = page.locator("[data-chat=Ann]")
    pane.get_by_role("button", name="Open table").click()
    app = pane.frame_locator("iframe")
    expect(app.locator("#title")).to_have_text("Your turn")

    pane.get_by_role("button", name="Dark theme").click()
    expect(app.locator("html")).to_have_css("color-scheme", "dark")
    app.get_by_role("button", name="My matches").click()
    expect(app.locator("#title")).to_have_text("My matches")
    pane.get_by_role("button", name="‹ Back").click()
    expect(app.locator("#title")).to_have_text("Your turn")

    app.get_by_role("button", name="My matches").click()
    expect(app.locator("#title")).to_have_text("My matches")
    pane.get_by_role("button", name="Reload the app").click()
    expect(app.locator("#title")).to_have_text("Your turn")

    pane.get_by_role("button", name="Close the app").click()
    club.until(lambda: not Player.objects.filter(in_app_until__isnull=False).exists())
    expect(pane.locator("iframe")).to_have_count(0)
