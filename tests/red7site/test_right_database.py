"""Every command uses the service's database, with its own bot, in a session of its own."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from bot.playground import Telegram
from tests import pgbouncer
from tests.bot.club import Club
from tests.bot.playground.server import serving
from tests.red7site.conftest import needs_postgresql

WRAPPER = Path(__file__).parents[2] / "deploy" / "red7"
SHOW = (
    "from django.db import connection; cursor = connection.cursor(); "
    "print(*(cursor.execute(f'SHOW {{name}}').fetchone()[0] for name in {}))"
).format
TUNED = ["idle_in_transaction_session_timeout", "random_page_cost"]

needs_pgbouncer = pytest.mark.skipif(
    not (shutil.which("pgbouncer") or os.environ.get("CI")), reason="no pgbouncer on the PATH"
)


@pytest.fixture
def wrapper(tmp_path):
    """Runs `deploy/red7` on a file of settings, with `env` in the place of the program."""

    def run(text, **callers):
        (tmp_path / "red7.env").write_bytes(text.encode())
        script, _, _ = WRAPPER.read_text().rpartition("exec setpriv")
        script = script.replace("/etc/red7.env", str(tmp_path / "red7.env")) + "exec env"
        env = {"PATH": os.environ["PATH"], **callers}
        done = subprocess.run(["sh", "-c", script], env=env, capture_output=True, text=True)
        return done, dict(line.split("=", 1) for line in done.stdout.splitlines())

    return run


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("DATABASE_URL=postgres:///a?b=1&c=2", "postgres:///a?b=1&c=2"),
        ("DATABASE_URL=a$HOME`id`;b #c (d)|'é'", "a$HOME`id`;b #c (d)|'é'"),
        ("  DATABASE_URL = a b \r\n", "a b"),
        (r"DATABASE_URL='a\n$b&'", r"a\n$b&"),
        (r'DATABASE_URL="a\"b\n$c"', r'a"b\n$c'),
        (r"DATABASE_URL=a\&b\\", "a&b\\"),
        ("DATABASE_URL=a\n\n; DATABASE_URL=c\nDATABASE_URL=b\n# DATABASE_URL=c\n", "b"),
        ("DATABASE_URL=", ""),
        ("export DATABASE_URL=a", None),
    ],
)
def test_the_wrapper_reads_the_settings_as_systemd_does(wrapper, line, value):
    done, found = wrapper(line, DATABASE_URL="callers", RED7_DATA_DIR="/callers", PGHOST="callers")
    assert (done.returncode, found.get("DATABASE_URL")) == (0, value)
    assert "callers" not in done.stdout


@pytest.mark.parametrize(
    "line", ["DATABASE_URL='a\nb'", "DATABASE_URL=a\\\nb", "DATABASE_URL='a'b"]
)
def test_the_wrapper_refuses_what_it_could_misread(wrapper, line):
    done, found = wrapper(line)
    assert (done.returncode, found, "put DATABASE_URL on one line" in done.stderr) == (1, {}, True)


def test_another_bots_token_is_refused_until_the_move_is_asked_for(host, telegram, begin):
    assert host.run("serve", TELEGRAM_BOT_TOKEN="9:Mistyped").returncode == 1
    serve = host.serve()
    begin()
    assert "Stop it first" in host.run("switch_bot").stderr
    assert "Stop it first" in host.run("migrate", "accounts", "zero").stderr
    serve.stop()
    telegram.token = host.variables["TELEGRAM_BOT_TOKEN"] = "123:After-Revoke"
    assert host.serve().stop() == 0

    other = Telegram(token="456:Other", username="otherbot")
    with serving(other) as url:
        moved = {"TELEGRAM_BOT_TOKEN": other.token, "TELEGRAM_API_URL": f"{url}api"}
        refused = host.run("serve", **moved)
        (line,) = refused.stderr.splitlines()
        assert "is @otherbot's, but this database is @red7bot's" in line
        assert (refused.returncode, "red7 switch_bot" in line) == (1, True)
        assert [call.method for call in other.calls] == ["getMe"]
        assert "this database is @red7bot's" in host.run("doctor", **moved).stdout
        assert "Matches under way: 1" in host.run("switch_bot").stdout
        assert host.serve(**moved).stop() == 0
    assert "this database is @otherbot's" in host.run("serve").stderr


def test_a_database_from_before_bots_were_recorded_takes_the_first(host):
    host.shell("call_command('migrate'); call_command('migrate', 'bot', '0001')")
    assert host.serve().stop() == 0
    assert host.shell("print(*Identity.objects.values_list('telegram_id', flat=True))") == "123"


def test_a_database_that_a_newer_version_has_migrated_is_not_served(host):
    recorder = "from django.db.migrations.recorder import MigrationRecorder as Recorder"
    future = "Recorder.Migration.objects.create(app='bot', name='9999_future')"
    host.shell(f"call_command('migrate'); {recorder}; {future}")
    (line,) = host.run("serve").stderr.splitlines()
    assert "A newer version has migrated this database (bot.9999_future)" in line


@needs_postgresql
def test_a_database_is_not_migrated_under_a_process_that_serves_it(host):
    earlier = host.serve()
    host.shell("call_command('migrate', 'admin', '0001')")
    assert "Stop every red7 serve first" in host.run("serve").stderr
    earlier.stop()
    host.serve()


def test_a_socks_proxy_stops_the_start_with_its_name(host):
    socks = {"TELEGRAM_API_URL": "http://api.localhost:1", "http_proxy": "socks5://127.0.0.1:1"}
    socks |= {"no_proxy": "", "NO_PROXY": ""}
    (line,) = host.run("serve", **socks).stderr.splitlines()
    assert "http_proxy must be an HTTP proxy" in line
    assert "http_proxy must be an HTTP proxy" in host.run("doctor", **socks).stdout


@needs_postgresql
def test_the_options_of_a_url_apply_beside_ours(host, database_url):
    url = f"{database_url}?options=-c%20work_mem%3D7MB%20-c%20random_page_cost%3D3"
    assert host.shell(SHOW(["work_mem", *TUNED]), DATABASE_URL=url) == "7MB 10s 3"


@needs_postgresql
@needs_pgbouncer
def test_two_processes_play_through_a_pooler_in_session_mode(
    host, telegram, begin, database_url, tmp_path
):
    with pgbouncer.before(database_url, pool_mode="session") as url:
        host.variables["DATABASE_URL"] = url
        first, second = host.serve(), host.serve()
        assert host.shell(SHOW(TUNED)) == "10s 1.1"
        mover, other = begin()
        assert "now " not in second.output
        first.kill()
        telegram.say(mover, mover.chat, "/pass")
        Club.until(lambda: Club.heard(other, "won round 1"))
        for command in (["doctor"], ["backup", tmp_path / "backup"]):
            done = host.run(*command)
            assert done.returncode == 0, done
        assert second.stop() == 0
        assert host.run("restore", "--overwrite", tmp_path / "backup").returncode == 0


@needs_postgresql
@needs_pgbouncer
@pytest.mark.parametrize(
    "settings",
    [
        {"pool_mode": "transaction"},
        {"pool_mode": "transaction", "server_round_robin": 1, "min_pool_size": 4},
        {"pool_mode": "statement", "default_pool_size": 1},
    ],
)
def test_a_pooler_that_shares_sessions_is_refused(host, database_url, settings):
    with pgbouncer.before(database_url, **settings) as url:
        assert "session mode" in host.run("doctor", DATABASE_URL=url).stdout
        refused = host.run("serve", DATABASE_URL=url)
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, "DATABASE_URL leads to a pooler" in line) == (1, True)
