"""Serves a playground over real HTTP for the length of a test."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import uvicorn

from bot.playground import PlaygroundHandler, Telegram


class Server(uvicorn.Server):
    """Reports its port and stops on a signal, where uvicorn's own loop polls a flag."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.port: Future[int] = Future()
        self.stop: Future[None] = Future()

    async def main_loop(self) -> None:
        self.port.set_result(self.servers[0].sockets[0].getsockname()[1])
        await asyncio.wrap_future(self.stop)


@contextmanager
def serving(telegram: Telegram) -> Iterator[str]:
    """Yield the playground's base URL. The same world can be served again afterwards."""
    config = uvicorn.Config(
        PlaygroundHandler(telegram),
        host="127.0.0.1",
        port=0,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        # Longer than a client keeps an idle connection, so that none is closed under a request.
        timeout_keep_alive=600,
        timeout_graceful_shutdown=1,
    )
    server = Server(config)
    thread = threading.Thread(target=server.run, name="playground", daemon=True)
    telegram.closed = False
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port.result(timeout=10)}/playground/"
    finally:
        telegram.close()
        server.stop.set_result(None)
        thread.join()
