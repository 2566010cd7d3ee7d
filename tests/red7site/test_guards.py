"""Secrets stay out of the log and other users' reach, and a lock-out holds."""

import errno
import logging
import os
import stat

import pytest
from django.conf import settings
from django.test import Client

from games.accounts import signing_in
from games.matches.models import Match
from games.pages import matches
from red7site.environment import BadSetting, read_environment
from red7site.logs import Redacting
from tests.games.pages.site import match_url
from tests.red7site.conftest import POSTGRESQL


def test_a_page_that_fails_logs_no_key_token_or_card(office, monkeypatch, caplog):
    league = office.found("AB", "")
    match, token = Match.objects.get(), signing_in.new_token(league.organisers.get())

    def broken(*arguments, **named):
        raise KeyError("".join(["R", "7"]))

    monkeypatch.setattr(matches, "context", broken)
    monkeypatch.setattr(signing_in, "render", broken)
    for url in (match_url(match), f"/admin/enter/{token}/"):
        assert Client(raise_request_exception=False).get(url).status_code == 500
    (formatter,) = {type(each.formatter) for each in logging.root.handlers} & {Redacting}
    written = "\n".join(map(formatter("").format, caplog.records))
    for expected in ("/match/[key]/", "/admin/enter/[key]/", "KeyError in test_guards.py"):
        assert expected in written
    assert not [each for each in (match.page_key, token, "R7") if each in written]


@pytest.mark.parametrize(
    "addresses", [["192.0.2.7"] * 6, [f"2001:db8::{last}" for last in range(1, 7)]]
)
def test_signing_in_by_link_does_not_clear_wrong_passwords(office, admin_user, addresses):
    organiser = office.found("AB", "").organisers.get()

    def guess(address, password):
        form = {"username": admin_user.username, "password": password}
        return Client(REMOTE_ADDR=address).post("/admin/login/", form).status_code

    for address in addresses[: settings.AXES_FAILURE_LIMIT]:
        guess(address, "wrong")
        link = f"/admin/enter/{signing_in.new_token(organiser)}/"
        assert Client(REMOTE_ADDR=address).post(link).status_code == 302
    assert guess(addresses[-1], "password") == 429
    assert guess("192.0.2.8", "password") == 302


@pytest.mark.skipif(POSTGRESQL, reason="SQLite's files")
@pytest.mark.parametrize("exists", [False, True])
def test_only_the_owner_reads_the_database_in_a_folder_open_to_all(host, exists):
    file = host.folder / "red7.sqlite3"
    host.folder.chmod(0o755)
    file.chmod(0o644) if exists else file.unlink()
    host.serve()
    files = [*host.folder.glob("red7.sqlite3*"), host.folder / "secret-key"]
    modes = {each.name: stat.S_IMODE(each.stat().st_mode) for each in files}
    modes.pop("red7.sqlite3.lock")
    assert (len(modes), set(modes.values())) == (4, {0o600})


def test_a_first_start_on_a_full_disk_leaves_nothing_in_the_way_of_the_next(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setenv("RED7_DATA_DIR", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(BadSetting, match="RED7_DATA_DIR: the disk is full"):
            read_environment()
    assert not (tmp_path / "secret-key").exists()
    assert read_environment().secret_key == read_environment().secret_key


def test_an_empty_key_file_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("RED7_DATA_DIR", str(tmp_path))
    (tmp_path / "secret-key").touch()
    assert read_environment().secret_key == (tmp_path / "secret-key").read_text() != ""
