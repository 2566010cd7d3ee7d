import asyncio

import httpx
import pytest
from telegram import Bot

from tests.bot.playground.mishaps import Telegram
from tests.bot.playground.server import serving


class BlockingBot:
    """The real client, with each call run to its end."""

    def __init__(self, bot, runner):
        self.client, self.run = bot, runner.run

    def __getattr__(self, name):
        return lambda *args, **kwargs: self.run(getattr(self.client, name)(*args, **kwargs))


@pytest.fixture(scope="package")
def served():
    world = Telegram()
    with serving(world) as url:
        yield world, url


@pytest.fixture(autouse=True)
def telegram(served):
    """One server serves every test, so its world is emptied in place."""
    world, _ = served
    vars(world).update(vars(Telegram()))
    return world


@pytest.fixture(scope="package")
def bot(served):
    world, url = served
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        bot = BlockingBot(Bot(world.token, base_url=f"{url}api/bot"), runner)
        bot.initialize()
        yield bot
        bot.shutdown()


@pytest.fixture(scope="package")
def http(served):
    with httpx.Client(base_url=served[1], trust_env=False) as client:
        yield client


@pytest.fixture
def ann(telegram):
    user = telegram.add_user("Ann")
    telegram.say(user, user.chat, "/start")
    telegram.confirm(telegram.updates[-1])
    return user


@pytest.fixture
def group(telegram, ann):
    chat = telegram.add_group("Club", [ann], admins=[ann])
    telegram.add_bot(chat, by=ann)
    for update in telegram.pending:
        telegram.confirm(update)
    return chat


@pytest.fixture
def forum(telegram, ann):
    chat = telegram.add_group("Forum", [ann], admins=[ann], forum=True)
    telegram.add_bot(chat, by=ann)
    return chat
