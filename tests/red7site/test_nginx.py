"""One real `serve` behind a real nginx. Tests play Telegram's part in calling the webhook."""

import asyncio
import os
import shutil
from dataclasses import replace

import pytest
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2SHA1PasswordHasher
from telegram.error import NetworkError

from bot.playground import Telegram, photos
from bot.service import Config, Service
from red7site.doctor import address
from tests.bot.club import Club
from tests.bot.playground.server import serving
from tests.host import Host
from tests.nginx import Nginx

PASSWORD = "seven red cards"

pytestmark = pytest.mark.skipif(
    not (shutil.which("nginx") or os.environ.get("CI")), reason="no nginx on the PATH"
)


@pytest.fixture(scope="module")
def telegram():
    return Telegram()


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    return Nginx(tmp_path_factory.mktemp("nginx"))


@pytest.fixture(scope="module")
def host(tmp_path_factory, telegram, nginx):
    with serving(telegram) as url:
        host = Host(
            tmp_path_factory.mktemp("host"),
            TELEGRAM_BOT_TOKEN=telegram.token,
            TELEGRAM_API_URL=f"{url}api",
            RED7_PUBLIC_URL=nginx.url,
            RED7_WEBHOOK="on",
            SSL_CERT_FILE=str(nginx.certificate),
        )
        yield host
        host.close()


@pytest.fixture(scope="module")
def serve(host, telegram):
    serve = host.serve()
    Club.until(lambda: telegram.webhook)
    return serve


def test_an_update_comes_in_through_the_proxy_and_is_answered(serve, nginx, telegram):
    user, (url, secret) = telegram.add_user("Ann"), telegram.webhook
    telegram.say(user, user.chat, "/games")
    (update,) = telegram.pending
    with nginx.before(serve.address), nginx.client() as client:
        assert client.post(url, json=update).status_code == 403
        signed = {"X-Telegram-Bot-Api-Secret-Token": secret}
        assert client.post(url, json=update, headers=signed).status_code == 200
    telegram.confirm(update)
    Club.until(lambda: Club.heard(user, "no match"))


def test_plain_http_leads_to_the_public_address_but_for_the_health_check(serve, nginx):
    assert serve.get("/healthz").status_code == 200
    assert serve.get("/admin/").headers["location"] == f"{nginx.url}/admin/"
    with nginx.before(serve.address), nginx.client() as client:
        assert client.get(nginx.plain_url).headers["location"].startswith("https://")
        style = client.get("/static/admin/css/base.css")
    assert style.status_code == 200
    assert style.headers["strict-transport-security"] == "max-age=31536000"


def test_the_throttle_shuts_out_one_client_whoever_it_claims_to_be(host, serve, nginx):
    # With a real hash, each guess would take a second.
    weak = PBKDF2SHA1PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    host.shell(f"User.objects.create(username='eve', password={weak!r}, is_staff=True)")

    def sign_in(client, password, claim):
        client.get("/admin/login/")
        form = {"username": "eve", "password": password, "next": "/admin/"}
        form["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
        headers = {"Origin": nginx.url, "X-Forwarded-For": claim, "X-Real-IP": claim}
        return client.post("/admin/login/", data=form, headers=headers, follow_redirects=True)

    with nginx.before(serve.address):
        with nginx.client("127.0.0.2") as guesser:
            for guess in range(settings.AXES_FAILURE_LIMIT):
                sign_in(guesser, "wrong", f"127.0.1.{guess}")
            assert sign_in(guesser, PASSWORD, "127.0.0.3").status_code == 429
        with nginx.client("127.0.0.3") as owner:
            assert "To do" in sign_in(owner, PASSWORD, "127.0.0.2").text
            assert all(cookie.secure for cookie in owner.cookies.jar)


def test_the_proxy_logs_no_address_on_either_port_or_when_it_fails(nginx):
    path = "/admin/enter/" + "7a" * 24 + "/"
    with nginx.before("http://127.0.0.1:1"), nginx.client() as client:
        assert client.get(nginx.plain_url + path).status_code == 301
        assert client.get(path).status_code == 502
        client.get("/")  # one process logs a request before it answers the next
    assert "7a7a" not in nginx.log.read_text()


def test_only_a_listed_proxy_is_believed(serve, nginx):
    claims = {"X-Forwarded-Proto": "https"}
    for sender, status in (("127.0.0.1", 200), ("127.0.0.2", 301)):
        with nginx.client(sender) as client:
            assert client.get(f"{serve.address}/admin/login/", headers=claims).status_code == status


def test_the_deployment_checks_and_the_doctor_are_content(host, serve, nginx):
    checked = host.run("check", "--deploy", "--fail-level=WARNING")
    assert checked.returncode == 0, checked.stderr
    with nginx.before(serve.address):
        examined = host.run("doctor")
    assert examined.returncode == 0, examined.stdout
    assert f"{nginx.url}/telegram/webhook" in examined.stdout


def test_the_doctor_tells_the_faults_of_a_proxy_apart(serve, nginx, monkeypatch):
    def finding():
        only = address.examine(replace(settings.ENVIRONMENT, public_url=nginx.url))
        assert only.remedy
        return str(only)

    with nginx.before(serve.address):
        assert "CERTIFICATE_VERIFY_FAILED" in finding()
    monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
    with nginx.before(serve.address, without="X-Forwarded-Proto"):
        assert "redirects to itself" in finding()
    with nginx.before("http://127.0.0.1:1"):
        assert "answers 502" in finding()


def test_the_bot_calls_an_api_over_tls_only_if_it_trusts_the_certificate(nginx, monkeypatch):
    telegram = Telegram()
    user, api = telegram.add_user("Ann"), f"{nginx.url}/playground/api"
    telegram.say(user, user.chat, "/start")

    async def send():
        async with Service(Config(telegram.token, api)).bot as bot:
            await bot.send_photo(user.id, photos.blank((9, 9)), "Sûr")

    # The playground answers only under its own address, which nginx sends by default.
    with serving(telegram) as url, nginx.before(url.removesuffix("/playground/"), without="Host"):
        with pytest.raises(NetworkError, match="Certificate"):
            asyncio.run(send())
        monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
        asyncio.run(send())
    assert Club.last(user).text == "Sûr"
