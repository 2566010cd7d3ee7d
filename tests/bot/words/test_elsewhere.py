"""The word game on the match page, in the admin, and in the other languages."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db.transaction import atomic
from django.urls import reverse

from games.matches import officials
from tests.games.pages.site import crawl, match_url, source, text


@pytest.fixture
def played(club, opening):
    opening()
    club.say(club.ann, "/word H8 across FOUET")
    club.tap(club.ann, "Place it")
    return club.match


def test_the_page_shows_the_board_and_opens_the_racks_only_at_the_end(club, played):
    url = match_url(played)
    assert "A B C D E F G H I J K L M N O 1" in text(url, "table")
    assert "F O U E T" in text(url, "table")
    assert "Ann placed FOUET at H8 across for 72" in text(url)
    assert 'class="tile"' not in source(url)
    club.say(club.bob, "/resign")
    club.tap(club.bob, "Yes, resign")
    assert source(url).count('class="tile"') == 36
    assert source(f"{url}?turn=5").count('class="tile"') == 31
    assert crawl(url)[f"{url}record.json"].json()["game"] == "words"


def test_the_page_fits_a_phone_and_axe_finds_nothing_serious(club, played, page):
    atomic(officials.overrule)(played, {})
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{club.address}{match_url(played)}?turn=5")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page).response["violations"]
        assert not [each["id"] for each in found if each["impact"] in ("serious", "critical")]


def test_the_admin_lists_it_and_shows_no_tile(played, admin_client):
    listed = admin_client.get(reverse("admin:matches_match_changelist"), {"game": "words"})
    assert "Ann 0, Bob 0" in listed.content.decode()
    shown = admin_client.get(reverse("admin:matches_match_change", args=[played.pk]))
    assert "game=words" in shown.content.decode()
    assert not re.search("([A-Z][CDHS] ){2}", shown.content.decode())


@pytest.mark.parametrize(
    ("language", "typed", "said"),
    [
        ("fr", "/mot h8 vertical fouet", "FOUET en H8 vertical vaut 72"),
        ("nl", "/woord fouet h8 verticaal", "FOUET op H8 verticaal scoort 72"),
    ],
)
def test_a_word_is_typed_and_answered_in_the_players_language(club, opening, language, typed, said):
    opening()
    club.say(club.ann, f"/language {language}")
    assert said in club.say(club.ann, typed)
