"""Our HTTP client, where the playground's faults do not already try it."""

import asyncio

import pytest
from telegram.error import NetworkError

from bot.transport import Transport
from tests.postgresql import free_port

PROXY = "http://127.0.0.1:3128"


@pytest.mark.parametrize(
    ("api_url", "no_proxy", "chosen"),
    [
        ("https://api.example", "", PROXY),
        ("https://api.example", "api.example", None),
        ("http://127.0.0.1:8081", "", None),
    ],
)
def test_the_environments_proxy_is_for_other_machines(monkeypatch, api_url, no_proxy, chosen):
    for name, value in {"http_proxy": PROXY, "https_proxy": PROXY, "no_proxy": no_proxy}.items():
        monkeypatch.setenv(name, value)
    assert Transport(api_url)._proxy() == chosen


def test_a_refused_connection_is_a_passing_fault_that_does_not_quote_the_token():
    url = f"http://127.0.0.1:{free_port()}"

    async def call():
        async with Transport(url) as transport:
            await transport.post(f"{url}/bot7:secret/getMe")

    with pytest.raises(NetworkError, match=r"^ClientConnectorError$"):
        asyncio.run(call())
