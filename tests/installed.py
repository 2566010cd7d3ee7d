"""Installs the package as a stranger would, away from the checkout, and plays on it.

It downloads the dependencies, so it runs only when named: pytest tests/installed.py
"""

import re
import shutil
import subprocess
import venv
from contextlib import ExitStack
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from bot.playground import Telegram
from tests.bot.club import Club
from tests.bot.playground.server import serving
from tests.faults.groups import Table
from tests.faults.players import Player
from tests.host import Host

ROOT = Path(__file__).parent.parent
# It gives only what is committed. Older pips refuse such an address without a host.
REPOSITORY = f"git+file://localhost{ROOT}"
PACKAGES = ("bot", "games", "red7site")
# The bot links to its pages only when it has a public address. The links are never followed there.
PUBLIC_URL = "http://127.0.0.1:1"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installation_plays_without_the_extra_and_with_it(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    venv.create("venv", with_pip=True, symlinks=True)
    url = build(tmp_path).as_uri() if source == "wheel" else REPOSITORY
    for extra in ("", "[words]"):
        pip("install", f"red7-telegram{extra} @ {url}")
        use(tmp_path / f"data{extra}", tmp_path / "venv/bin/red7", words=bool(extra))


def pip(*arguments):
    subprocess.run(["venv/bin/pip", "-q", "--disable-pip-version-check", *arguments], check=True)


def build(folder):
    # From a copy, as setuptools would pack whatever an earlier build left in the checkout.
    litter = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, folder / "source", ignore=litter)
    wanted = {
        path.relative_to(source).as_posix()
        for package in PACKAGES
        for path in (source / package).rglob("*")
        if path.is_file() and path.suffix != ".po"
    }
    pip("wheel", "--no-deps", source)
    shutil.rmtree(source)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == wanted, f"missing: {wanted - packed}; not wanted: {packed - wanted}"
    return wheel


def use(folder, program, words):
    folder.mkdir()
    telegram = Telegram()
    with ExitStack() as stack:
        host = Host(folder, program, XDG_CACHE_HOME=str(folder / "cache"), RED7_SEND_LIMITS="off")
        stack.callback(host.close)
        playground = host.serve()
        assert any(folder.glob("cache/red7/*.sqlite3")) == words
        browse(playground, "/playground/")
        assert playground.stop() == 0

        host.variables["TELEGRAM_BOT_TOKEN"] = telegram.token
        host.variables["TELEGRAM_API_URL"] = stack.enter_context(serving(telegram)) + "api"
        serve = host.serve(RED7_PUBLIC_URL=PUBLIC_URL)
        browse(serve, play_red7(telegram))
        browse(serve, "/admin/login/")
        assert len({answer(telegram, "/help", language) for language in ("en", "fr", "nl")}) == 3
        if words:
            practise_words(telegram)
        else:
            assert "is not installed" in answer(telegram, "/practice game=words", "en")
        examined = host.run("doctor")
        assert (examined.returncode, "is off" in examined.stdout) == (0, not words), examined
        assert (serve.stop(), " ERROR " in serve.output) == (0, False), serve.output


def play_red7(telegram):
    """Plays a whole match, and gives the path of its page."""
    random = Random(7)
    players = [Player(telegram, random, name) for name in "ABC"]
    table = Table(telegram, players, "scoring=basic")

    def played():
        for player in players:
            player.look()
        return table.finished

    Club.until(played)
    assert any(message.photo for message in table.chat.messages), "no picture was drawn"
    (ending,) = Club.heard(table.chat, "🏆")
    return re.search(f"{PUBLIC_URL}(/match/[^/]+/)", ending.html)[1]


def practise_words(telegram):
    """Plays a deal on hints, so that the worker processes must find the dictionary too."""
    user = telegram.add_user("Ann")
    telegram.say(user, user.chat, "/practice game=words")

    def over():
        return Club.heard(user, "🏁")

    while Club.until(lambda: over() or Club.heard(user, "Your turn ·")) and not over():
        telegram.say(user, user.chat, "/hint")
        hint = Club.until(lambda: Club.heard(user, "💡"))[-1]
        telegram.tap(user, hint, hint.buttons[-1].data)
        Club.until(lambda: not Club.heard(user, "💡"))


def browse(serve, path):
    page = serve.get(path)
    assert page.status_code == 200, path
    links = re.findall(r'(?:href|src)="([^"]+\.(?:css|js))"', page.text)
    assert links, path
    for link in links:
        assert serve.get(page.url.join(link).path).status_code == 200, link


def answer(telegram, text, language):
    user = telegram.add_user("Ann", language=language)
    telegram.say(user, user.chat, text)
    return Club.until(lambda: Club.heard(user, ""))[0].text
