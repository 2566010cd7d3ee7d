import gc
import os
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest
import time_machine
from django.db import connection
from django.db.models.signals import post_migrate
from django.utils import timezone, translation
from playwright.sync_api import sync_playwright

from bot.models import Update
from bot.runtime import troubles
from games.matches import dealer
from games.notices.models import Notice
from games.red7 import Standing
from games.red7.cards import ALL_CARDS
from tests.bot.club import Club
from tests.bot.playground.mishaps import Telegram
from tests.bot.playground.server import serving
from tests.games.leagues.office import Office
from tests.games.red7.tables import deal

# The Wednesday before Europe's clocks go forward, at 13:00 in Paris.
NOW = datetime(2027, 3, 24, 12, tzinfo=UTC)


class Chance(Random):
    """Seats players in the order in which they came, so that a test knows who is who."""

    def sample(self, population, k):
        return list(population) if k == len(population) else super().sample(population, k)


def pytest_collection_finish():
    """As `serve` does: what has been loaded stays, so the collector need not look at it."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Nothing reads Django's permissions, which it would make anew after every test."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(autouse=True)
def _no_earlier_troubles():
    troubles.reset()


@pytest.fixture(autouse=True)
def _no_earlier_reader():
    """A request through Django's test client leaves its language active."""
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture
def db(db):
    """A whole test is one transaction, which on a slow machine idles for longer than ours may."""
    if connection.vendor == "postgresql" and connection.in_atomic_block:
        connection.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 0")


@pytest.fixture
def world():
    """Telegram and the time, as the club finds them."""
    return Telegram(), NOW


@pytest.fixture
def club(transactional_db, world, monkeypatch, request):
    monkeypatch.setattr(dealer, "CHANCE", Chance(request.node.name))
    telegram, now = world
    with time_machine.travel(now) as traveller, serving(telegram) as url:
        club = Club(telegram, url, traveller)
        club.start()
        try:
            club.settle()
            yield club
        finally:
            club.stop()
    if not request.node.get_closest_marker("sets_aside"):
        for model in (Update, Notice):
            assert not list(model.objects.filter(state="failed").values_list("kind", "error"))


@pytest.fixture
def stack(monkeypatch):
    """Fixes the next deal. Each seat is "hand / palette"; the other cards go under the deck."""
    stacked, shuffle = [], Standing.shuffle

    def next_deal(standing, random):
        if not stacked:
            return shuffle(standing, random)
        chosen = stacked.pop(0)
        rest = sorted(ALL_CARDS - standing.scored - set(chosen.cards))
        return replace(chosen, deck=(*chosen.deck, *rest))

    monkeypatch.setattr(Standing, "shuffle", next_deal)
    return lambda *seats, deck="": stacked.append(deal(*seats, deck=deck))


@pytest.fixture
def duel(club, stack):
    """Ann to move against Bob, each with several ways to stay in for a few turns."""

    def begin(options="", **how):
        stack("R5 O6 R7 G1 V3 / V2", "O5 R6 G4 B2 I7 / Y3", deck="B6 I1")
        return club.begin(club.ann, club.bob, options=options, **how)

    return begin


@pytest.fixture
def trio(club, stack):
    """Ann to move, then Bob, then Cat."""

    def begin(options="", **how):
        stack("R5 O7 G1 / V2", "O6 R7 G4 / V1", "R6 B2 I7 / Y3")
        return club.begin(club.ann, club.bob, club.cat, options=options, **how)

    return begin


@pytest.fixture
def browser():
    chromium = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not chromium and not os.environ.get("CI"):
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def office(db, monkeypatch, request):
    monkeypatch.setattr(dealer, "CHANCE", Random(request.node.name))
    with time_machine.travel(NOW) as traveller:
        yield Office(traveller)


@pytest.fixture
def page(browser, monkeypatch):
    """A tab that fails the test if a script throws or the security policy blocks anything."""
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    tab, errors = browser.new_page(), []
    tab.on("pageerror", errors.append)
    tab.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
    yield tab
    connection.close()  # beside that loop, Django opened one that nothing else would close
    assert not errors
