import gzip
import json

import pytest

from tests.bot.club import Club


@pytest.fixture
def file(tmp_path):
    return tmp_path / "red7.jsonl.gz"


@pytest.fixture
def old(migrated):
    """The variables of another installation, on SQLite."""
    return {"DATABASE_URL": f"sqlite:///{migrated('old.sqlite3')}"}


def tables(file):
    """The rows of each table in a backup."""
    found = {}
    for line in map(json.loads, gzip.decompress(file.read_bytes()).splitlines()[1:-1]):
        if isinstance(line, dict):
            rows = found[line["table"]] = []
            columns = line["columns"]
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return found


def test_a_backup_of_running_sqlite_is_restored_anywhere_and_play_goes_on(
    host, telegram, begin, file, old, tmp_path
):
    (host.folder / "red7.sqlite3").unlink(missing_ok=True)
    serve = host.serve(**old)
    mover, other = begin()
    assert host.run("backup", file, **old).returncode == 0
    assert "Stop it first" in host.run("restore", file, "--overwrite", **old).stderr
    serve.stop()
    assert "--overwrite" in host.run("restore", file, **old).stderr

    assert "Matches under way: 1" in host.run("restore", file).stdout
    host.run("backup", copy := tmp_path / "copy.gz")
    before, after = tables(file), tables(copy)
    assert before["matches.Match"][0].pop("button_key") != after["matches.Match"][0].pop(
        "button_key"
    )
    for changed in ("bot.Panel", "bot.Sitting", "notices.Notice"):
        del before[changed], after[changed]
    assert before == after

    prompt, button = Club.find("Give up", mover.chat)
    host.serve()
    assert "Stop it first" in host.run("restore", file, "--overwrite").stderr
    Club.until(lambda: Club.find("Give up", mover.chat)[0] is not prompt)
    tap = telegram.tap(mover, prompt, button.data)
    assert "no longer works" in Club.until(lambda: tap.text)
    telegram.say(mover, mover.chat, "/pass")
    Club.until(lambda: Club.heard(other, "won round 1"))
    begin()
    assert len(host.export()) == 2


def test_a_backup_from_an_older_schema_is_migrated_and_a_damaged_one_changes_nothing(
    host, file, old, tmp_path
):
    found = "call_command('migrate'); User.objects.create(username={!r})".format
    back = "call_command('migrate', 'admin', '0001'); call_command('migrate', 'sessions', 'zero')"
    host.shell(f"{found('old')}; {back}; call_command('backup', '{file}')", **old)
    host.shell(found("new"))

    def users():
        return host.shell("call_command('migrate', '--check'); print(*User.objects.all())")

    (cut := tmp_path / "cut.gz").write_bytes(file.read_bytes()[:-20])
    assert "not a whole backup" in host.run("restore", cut, "--overwrite").stderr
    assert users() == "new"
    assert host.run("restore", file, "--overwrite").returncode == 0
    assert users() == "old"
    assert "left alone" in host.run("backup", host.folder / "secret-key").stderr


def test_the_playground_is_backed_up_only_when_asked_for(host, file):
    done = host.run("backup", file, TELEGRAM_BOT_TOKEN="", DATABASE_URL="")
    assert "playground.sqlite3" in done.stderr
    assert (done.returncode, "--playground" in done.stderr, file.exists()) == (1, True, False)
