import json
import socket
import stat

import pytest
from django.core.management import CommandError

from bot.playground import Fault
from games.red7 import Record
from games.words.box import DEFAULT_BOX
from red7site.serve import prepare_games
from tests.bot.club import Club
from tests.host import PATIENCE
from tests.red7site.conftest import POSTGRESQL, needs_postgresql


def test_a_first_start_is_safe_and_says_how_to_sign_in(host, telegram):
    (host.folder / "red7.sqlite3").unlink(missing_ok=True)
    assert host.export() == []
    serve = host.serve()
    assert "createsuperuser" in Club.until(lambda: "Admin:" in serve.output and serve.output)
    assert serve.get("/playground/").status_code == 404
    assert "DEBUG" not in serve.get("/nowhere").text
    assert serve.get("/static/admin/css/base.css").status_code == 200
    assert stat.S_IMODE((host.folder / "secret-key").stat().st_mode) == 0o600
    telegram.fault = lambda *_: Fault(502, description=f"bad gateway for {telegram.token}")
    user = telegram.add_user("Ann")
    telegram.say(user, user.chat, "/start")
    Club.until(lambda: "Cannot receive" in serve.output)
    assert serve.stop() == 0
    assert telegram.token not in serve.output


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "123:Wrong-Token"),
        ("TELEGRAM_BOT_TOKEN", "'123:Wrong-Token'"),
        ("TELEGRAM_API_URL", "localhost"),
        ("RED7_PORT", "eighty"),
        ("RED7_SEND_LIMITS", "of"),
        ("RED7_PUBLIC_URL", "red7.example"),
        ("RED7_WEBHOOK", "on"),
        ("RED7_PRIVATE", "on"),
        ("RED7_PROXIES", "*"),
        ("RED7_WORDS_BOX", "/dev/null/x"),
        ("RED7_SECRET_KEY", "Wrong-Token"),
        ("RED7_DATA_DIR", "/dev/null/x"),
        ("DATABASE_URL", "mysql://me:Wrong-Token@localhost/x"),
        ("DATABASE_URL", "postgres://me:Wrong-Token@127.0.0.1:1/x"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line_naming_it(host, name, value):
    done = host.run("serve", **{name: value})
    (line,) = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, name in line, "Wrong-Token" in line) == (1, True, False)


def test_a_box_file_gives_the_house_rules_or_is_refused_with_its_cause(host):
    box, text = host.folder / "box.toml", DEFAULT_BOX.read_text()
    host.variables["RED7_WORDS_BOX"] = str(box)
    box.write_text(text.replace("B = { value =  5", "B = { value = 50"))
    assert host.shell("print(settings.HOUSE_RULES['words']['tiles']['B']['value'])") == "50"
    box.write_text(text.replace('"G7 I7', '"P7 I7'))
    assert f"{box}: board.bonuses.2: P7 is off the board" in host.run("serve").stderr


def test_a_cache_that_cannot_be_written_to_is_named(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null/x")
    with pytest.raises(CommandError, match=r"XDG_CACHE_HOME .* Red Seven .*/dev/null/x"):
        prepare_games()


def test_a_port_in_use_is_named(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "RED7_PORT" in host.run("serve", RED7_PORT=str(taken.getsockname()[1])).stderr


def test_the_playground_stays_on_loopback_and_away_from_a_real_database(host):
    real = host.run("serve", TELEGRAM_BOT_TOKEN="", DATABASE_URL=f"sqlite:///{host.folder}/x")
    exposed = host.run("serve", TELEGRAM_BOT_TOKEN="", DATABASE_URL="", RED7_HOST="0.0.0.0")
    assert "TELEGRAM_BOT_TOKEN must be set" in real.stderr
    assert "RED7_HOST" in exposed.stderr


def test_a_killed_process_loses_nothing_and_export_gives_the_record(host, telegram, begin):
    serve = host.serve()
    mover, other = begin()
    telegram.say(mover, mover.chat, "/pass")
    Club.until(lambda: not telegram.pending)
    serve.kill()
    serve.wait()
    host.serve()
    Club.until(lambda: Club.heard(other, "won round 1"))
    (written,) = host.export()
    assert written["rounds"][0]["steps"] == ["pass"]
    assert Record.from_json(written).replay().round >= 2
    assert json.loads(host.run("export", f"#{written['id']}").stdout)["chat"] < 0
    assert "No match #99" in host.run("export", 99).stderr


def test_sigterm_finishes_a_send_under_way_so_that_it_is_not_repeated(host, telegram):
    serve, user, held = host.serve(), telegram.add_user("Ann"), []

    def signal_during_the_send(method, params):
        if method == "sendMessage" and not held:
            held.append(serve.terminate())

    telegram.fault = signal_during_the_send
    telegram.say(user, user.chat, "/games")
    assert serve.wait(PATIENCE) == 0
    host.serve()
    telegram.say(user, user.chat, "/help")
    Club.until(lambda: Club.heard(user, "Commands"))
    assert len(Club.heard(user, "no match")) == 1


def test_replay_needs_no_settings(host, tmp_path):
    deal = {"hands": ["", ""], "palettes": ["R1", "R2"]}
    (tmp_path / "r.json").write_text(
        json.dumps({"format": 1, "players": ["A", "B"], "rounds": [deal]})
    )
    done = host.run("replay", tmp_path / "r.json", DATABASE_URL="nonsense")
    assert "A is to move" in done.stdout


@pytest.mark.skipif(POSTGRESQL, reason="only SQLite is for one process")
def test_a_second_serve_on_one_sqlite_file_is_refused(host):
    host.serve()
    assert "in use by another red7 serve" in host.run("serve").stderr


@needs_postgresql
def test_a_second_process_shares_the_key_and_takes_over(host, telegram, begin):
    first, second = host.serve(), host.serve()
    assert "RED7_SECRET_KEY differs" in host.run("serve", RED7_SECRET_KEY="x" * 50).stderr
    mover, other = begin()
    assert "now sends" in first.output
    assert "now " not in second.output
    first.kill()
    telegram.say(mover, mover.chat, "/pass")
    Club.until(lambda: Club.heard(other, "won round 1"))
