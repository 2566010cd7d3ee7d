"""Our HTTP client, where the playground's faults do not already try it."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import NetworkError

from bot.playground import api
from bot.runtime.proxies import BadProxy, proxy_for
from bot.runtime.transport import Transport
from tests.postgresql import free_port

PROXY = "http://127.0.0.1:3128"
# A name that only this machine can have, but that is not known to be loopback.
API = "http://api.localhost:8081"


@pytest.fixture
def variables(monkeypatch):
    for kind in ("http", "https", "all", "no"):
        for name in (f"{kind}_proxy", f"{kind}_proxy".upper()):
            monkeypatch.delenv(name, raising=False)
    return lambda **values: [monkeypatch.setenv(*each) for each in values.items()]


@pytest.mark.parametrize(
    ("url", "given", "chosen"),
    [
        ("https://api.example", {"HTTPS_PROXY": PROXY}, PROXY),
        ("https://api.example", {"HTTPS_PROXY": "me:pw@host:3128"}, "http://me:pw@host:3128"),
        ("https://api.example", {"https_proxy": PROXY, "ALL_PROXY": "socks5://host"}, PROXY),
        ("https://api.example", {"all_proxy": PROXY, "no_proxy": "api.example"}, None),
        (API, {"http_proxy": PROXY, "NO_PROXY": "api.localhost:8081"}, None),
        ("http://127.0.0.1:8081", {"http_proxy": "socks5://host"}, None),
    ],
)
def test_the_environments_proxy_is_for_other_machines(variables, url, given, chosen):
    variables(**given)
    assert proxy_for(url) == chosen


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HTTPS_PROXY", "socks5://me:secret@host:1080"),
        ("all_proxy", "socks5h://secret"),
        ("https_proxy", "me:secret@host:port"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_refused_by_name(variables, name, value):
    variables(**{name: value})
    with pytest.raises(BadProxy, match=f"^{name} must") as refusal:
        Transport("https://api.example")
    assert "secret" not in str(refusal.value)


def test_a_call_goes_through_a_proxy_given_as_host_and_port(variables):
    async def proxy(request):
        return web.json_response({"ok": True, "result": str(request.url)})

    async def call():
        async with RawTestServer(proxy) as server:
            variables(HTTP_PROXY=f"localhost:{server.port}")
            async with Transport(API) as transport:
                return await transport.post(f"{API}/bot7:secret/getMe")

    assert asyncio.run(call()) == f"{API}/bot7:secret/getMe"


def test_a_send_that_telegram_holds_for_some_seconds_is_not_repeated(club, duel, monkeypatch):
    duel()
    club.go_away()
    answer, held = api.answer, []

    async def slowly(world, request, token, method):
        response = await answer(world, request, token, method)
        if method.startswith("send") and b"Your turn" in response.content and not held:
            held.append(method)
            await asyncio.sleep(6)
        return response

    monkeypatch.setattr(api, "answer", slowly)
    before = len(club.telegram.calls)
    club.say(club.ann, "/play R5")
    assert held
    assert sum("Your turn" in call.text for call in club.sends(before)) == 1


def test_a_refused_connection_is_a_passing_fault_that_does_not_quote_the_token():
    url = f"http://127.0.0.1:{free_port()}"

    async def call():
        async with Transport(url) as transport:
            await transport.post(f"{url}/bot7:secret/getMe")

    with pytest.raises(NetworkError, match=r"^ClientConnectorError$"):
        asyncio.run(call())
