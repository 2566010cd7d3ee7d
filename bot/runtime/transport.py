"""The library's calls to Telegram, made with aiohttp at a fraction of its own client's cost."""

import warnings
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import httpx
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.runtime.proxies import proxy_for

# In seconds. Telegram itself holds a call through a flood wait of up to 8. A message that is
# given up on is sent again though it may have arrived, so those are waited for longest.
TO_CONNECT, TO_ANSWER, TO_DELIVER, IN_ALL = 5, 10, 25, 45

# We make raw calls on purpose, and say why where we do.
warnings.filterwarnings("ignore", message=".*instead of 'Bot.do_api_request.*")


class Transport(BaseRequest):
    def __init__(self, api_url: str) -> None:
        self._address, self._proxy = urlsplit(api_url), proxy_for(api_url)
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TO_ANSWER

    async def initialize(self) -> None:
        # The certificates that the library would trust: certifi's, or those of SSL_CERT_FILE.
        tls = httpx.create_ssl_context() if self._address.scheme == "https" else True
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=tls),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=self._proxy,
        )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session is not None
        bot, call = url.split("/")[-2:]
        usual = TO_DELIVER if call.startswith(("send", "edit")) else TO_ANSWER
        patience = read_timeout if isinstance(read_timeout, int | float) else usual
        timeout = aiohttp.ClientTimeout(total=IN_ALL, connect=TO_CONNECT, sock_read=patience)
        body = await _form(request_data or RequestData())
        try:
            async with self._session.request(
                method, url, data=body, timeout=timeout, allow_redirects=False
            ) as response:
                status, answer = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # Its message can quote the address, which holds the token.
            raise NetworkError(type(error).__name__) from None
        # So can an error page, whose words are stored as the cause of a fault.
        token = bot.removeprefix("bot").encode()
        return status, answer if status == 200 else answer.replace(token, b"[token]")


async def _form(data: RequestData) -> aiohttp.BytesPayload:
    """In one piece, or it would be written part by part, with a system call for each."""
    form = aiohttp.FormData(data.json_parameters)
    for name, (filename, content, kind) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=kind)
    parts = form()
    return aiohttp.BytesPayload(await parts.as_bytes(), content_type=parts.content_type)
